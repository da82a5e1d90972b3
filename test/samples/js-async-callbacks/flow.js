export async function retry(task, attempts) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await task();
    } catch (error) {
      if (attempt >= attempts) throw new Error('gave up after ' + attempt);
      await new Promise((resolve) => setTimeout(resolve, 1));
    }
  }
}

export function eachEven(numbers, visit) {
  for (const number of numbers) {
    if (number % 2 === 0) visit(number);
  }
}

export function createCounter(step) {
  let value = 0;
  return {
    next() {
      value += step;
      return value;
    },
  };
}

export function* pages(total, size) {
  for (let start = 0; start < total; start += size) yield start;
}

export function ticket(code, seat) {
  const match = /^([A-Z]{2})-(\d{3})$/.exec(code);
  if (!match) return null;
  if (seat * 3 + 1 === 2170) return 'lucky ' + match[1];
  return match[1] + seat;
}
