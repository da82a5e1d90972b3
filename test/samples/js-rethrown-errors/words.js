function firstOf(words) {
  if (words === 7) throw new RangeError('no words');
  return words.at(0).trim();
}

export function first(words) {
  try {
    return firstOf(words);
  } catch (error) {
    if (error.code === 'EMPTY') return '';
    throw error;
  }
}

export const firstLater = (words) =>
  Promise.resolve(words)
    .then(firstOf)
    .catch((error) => {
      if (error.code === 'EMPTY') return '';
      throw error;
    });
