import { expect, test } from 'vitest';
import { described } from '../../../../src/synthesis/languages/python/naming/words.ts';

// Value: protects=sortOf: described returns 'a callback' for { kind:
// 'recorder' }; fails_when=src/synthesis/languages/python/naming/words.ts:92 in sortOf:
// `'a callback'` becomes `''`; why_new=the suite never ran that line;
// seam=none
test("described returns 'a callback' for { kind: 'recorder' }", () => {
  // Pins current behaviour.
  expect(described({ kind: 'recorder' })).toBe('a callback');
});

// Value: protects=sortOf: described returns 'an empty dict' for { kind:
// 'record', fields: [] };
// fails_when=src/synthesis/languages/python/naming/words.ts:86 in sortOf:
// `value.of` becomes `true`; why_new=the suite never ran that line; seam=none
test("described returns 'an empty dict' for { kind: 'record', fields: [] }", () => {
  // Pins current behaviour.
  expect(described({ kind: 'record', fields: [] })).toBe('an empty dict');
});

// Value: protects=sortOf: described returns 'Hello' for an object with kind
// 'code', text 'Hello' and of 'function';
// fails_when=src/synthesis/languages/python/naming/words.ts:88 in sortOf:
// `undefined` is returned for `describedCode(unqualified(value.text),
// value.of)`; why_new=the suite never ran that line; seam=none
test("described returns 'Hello' for an object with kind 'code', text 'Hello' and of 'function'", () => {
  // Pins current behaviour.
  const result = described({ kind: 'code', text: 'Hello', of: 'function' });

  expect(result).toBe('Hello');
});

// Value: protects=sortOf: described returns 'an order' for an object with kind
// 'made' and type 'order';
// fails_when=src/synthesis/languages/python/naming/words.ts:90 in sortOf:
// `undefined` is returned for `withArticle(value.type)`; why_new=the suite
// never ran that line; seam=none
test("described returns 'an order' for an object with kind 'made' and type 'order'", () => {
  // Pins current behaviour.
  const result = described({
    kind: 'made',
    call: { callee: { kind: 'function', path: [] }, args: [] },
    type: 'order',
  });

  expect(result).toBe('an order');
});

// Value: protects=sortOf: described returns 'a function' for an object with
// kind 'record', fields [] and of 'function';
// fails_when=src/synthesis/languages/python/naming/words.ts:86 in sortOf:
// `value.of` becomes `false`; why_new=the suite never ran that line; seam=none
test("described returns 'a function' for an object with kind 'record', fields [] and of 'function'", () => {
  // Pins current behaviour.
  const result = described({ kind: 'record', fields: [], of: 'function' });

  expect(result).toBe('a function');
});
