export function tally(words = ['a']) {
  const counts = Object.create(null);
  for (const word of words) {
    if (word === '__proto__') continue;
    if (word === 'constructor') continue;
    counts[word] = 1;
  }
  return counts;
}
export const report = (words = ['a']) => ({ counts: tally(words) });
