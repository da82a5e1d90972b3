import { describe, expect, test } from 'vitest';
import { typedCallback } from '../../../../src/synthesis/languages/javascript/reading/callbacks.ts';

describe('typedCallback', () => {
  // Value: protects=bodiesFor: returns an object with 2 samples for no
  // parameters;
  // fails_when=src/synthesis/languages/javascript/reading/callbacks.ts:108 in bodiesFor:
  // `result.value.kind === 'undefined'` becomes `result.value.kind !==
  // 'undefined'`; why_new=the suite never ran that line; seam=none
  test('returns an object with 2 samples for no parameters', () => {
    // Pins current behaviour.
    const result = typedCallback([], { kind: 'literal', value: { kind: 'undefined' } }, true);

    expect(result).toEqual({
      kind: 'code',
      of: 'function',
      samples: [
        { kind: 'code', text: 'async () => undefined', of: 'function' },
        {
          kind: 'code',
          text: "() => Promise.reject(new Error('failed'))",
          of: 'function',
        },
      ],
    });
  });

  // Value: protects=bodiesFor: returns an object with 2 samples for no
  // parameters, result { kind: 'list' } and isAsync true;
  // fails_when=src/synthesis/languages/javascript/reading/callbacks.ts:106 in bodiesFor:
  // `!result.of` becomes `result.of`; why_new=the suite never ran that line;
  // seam=none
  test("returns an object with 2 samples for no parameters, result { kind: 'list' } and isAsync true", () => {
    // Pins current behaviour.
    expect(typedCallback([], { kind: 'list' } as never, true)).toEqual({
      kind: 'code',
      of: 'function',
      samples: [
        { kind: 'code', text: 'async () => []', of: 'function' },
        {
          kind: 'code',
          text: "() => Promise.reject(new Error('failed'))",
          of: 'function',
        },
      ],
    });
  });
});
