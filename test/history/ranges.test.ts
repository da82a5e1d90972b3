import fc from 'fast-check';
import { expect, it } from 'vitest';
import { carryBack, carryForward, isTouched } from '../../src/history/functions/ranges.ts';

/** A patch as runs of kept, removed and added lines, with the old and new place of each kept line. */
const patches = fc
  .array(fc.tuple(fc.integer({ min: 1, max: 3 }), fc.nat(3), fc.nat(3)), { minLength: 1 })
  .map((runs) => {
    const [hunks, kept] = [[], []];
    let [oldStart, newStart] = [1, 1];
    for (const [same, removed, added] of runs) {
      for (let line = 0; line < same; line++) kept.push([oldStart++, newStart++]);
      if (removed + added === 0) continue;
      hunks.push({ oldStart, newStart, oldEnd: (oldStart += removed), newEnd: (newStart += added) });
    }
    return { hunks, kept };
  });

it('carries every kept line to its place on the other side, untouched', () => {
  const property = fc.property(patches, ({ hunks, kept }) => {
    for (const [before, after] of kept) {
      expect(carryForward(hunks, before)).toBe(after);
      expect(carryBack(hunks, { start: after, end: after })).toEqual({ start: before, end: before });
      expect(isTouched(hunks, { start: after, end: after })).toBe(false);
    }
  });
  fc.assert(property, { seed: 1 });
});
