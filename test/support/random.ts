/** A small seeded generator, for tests that drive a real repository and so cannot be shrunk. */
export function randomSource(seed) {
  let state = seed * 7919;
  const below = (bound) => (state = (state * 48_271) % 2_147_483_647) % bound;
  return { below, pick: (items) => items[below(items.length)] };
}
