/**
 * @example
 * third(10); // => 3.33
 */
export const third = (amount) => amount / 3;

/**
 * @example
 * double(2); // => 4
 */
export const double = (amount) => amount + 1;

/** @param {string[]} words */
export function initial(words) {
  return words[0].charAt(0);
}

export function untyped(words) {
  return words[0].charAt(1);
}

/**
 * @example
 * slashed('/docs'); // => '/docs/'
 * slashed('/docs/'); // => '/docs/'
 */
export const slashed = (path) => path.replace(/\/?$/, '/');

/**
 * @example
 * padded(7); // => '   7'
 */
export const padded = (count) => String(count).padStart(4);
