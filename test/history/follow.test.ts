import fc from 'fast-check';
import { expect, it } from 'vitest';
import { commitLogger } from '../../src/history/commit-log.ts';
import { followRenames } from '../../src/history/follow.ts';

const name = fc.constantFrom('a', 'b', 'c', 'd', 'e');
const step = fc.record({ path: name, to: fc.option(name), edits: fc.boolean() });

it('gives each file the commits that it collected under every name', () => {
  const property = fc.property(fc.array(step, { maxLength: 40 }), (steps) => {
    const expected = new Map();
    const paths = [];
    const log = commitLogger(paths);
    const commits = steps.map(({ path, to, edits }, time) => {
      const own = expected.get(path);
      const moves = own && to && !expected.has(to);
      if (moves) expected.delete(path);
      expected.set(moves ? to : path, (own ?? 0) + Number(!moves || edits));
      const change = moves
        ? { path: to, from: path, kind: edits ? 'renamed_and_changed' : 'renamed' }
        : { path, kind: own ? 'changed' : 'added' };
      return log({ sha: `${time}`, time, parents: [] }, time, [change]);
    });
    const { byPath } = followRenames({ paths, commits }, 0, new Set());
    expect([...expected.keys()].map((path) => byPath.get(path).length)).toEqual([...expected.values()]);
  });
  fc.assert(property, { seed: 11, numRuns: 500 });
});
