import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sampleOfPattern } from '../../src/synthesis/inputs/patterns.ts';
import { Random } from '../../src/synthesis/inputs/random.ts';
import { quoted } from '../../src/synthesis/languages/javascript/writing/values.ts';
import { placesOf, roundedText } from '../../src/synthesis/oracle/expectations.ts';

test('any text stays that text, on one line, inside a generated test', () => {
  const text = fc.string({
    unit: fc.oneof(fc.constantFrom(...'\'"\\`${}\n\u2028\u202e'), fc.string({ unit: 'binary', maxLength: 1 })),
  });
  fc.assert(
    fc.property(text, fc.constantFrom("'", '"'), (original, quote) => {
      const literal = quoted(original, quote);
      expect(literal).not.toMatch(/[\n\u2028\u202e]/);
      expect(new Function(`return ${literal}`)()).toBe(original);
    }),
    { seed: 1 },
  );
});

test('a rounded number is within half the tolerance that it is compared with', () => {
  fc.assert(
    fc.property(fc.double({ min: -1e9, max: 1e9, noNaN: true }), (number) => {
      const places = placesOf(String(number));
      const gap = Math.abs(Number(roundedText(String(number))) - number);
      expect(gap).toBeLessThanOrEqual(places === undefined ? 0 : 10 ** -places / 2);
    }),
    { seed: 1 },
  );
});

test.each([/^\d{4}-\d\d$/, /^(?:wo)?man$/, /[^aeiou]y$/, /^[\w.]+@\w+\.(com|org)$/, /^#[\da-f]{3,6}$/])(
  'samples of %s match it',
  (pattern) => {
    const random = new Random('seed');
    for (let count = 0; count < 20; count++) expect(sampleOfPattern(pattern.source, random)).toMatch(pattern);
  },
);
