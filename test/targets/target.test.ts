import { expect, it } from 'vitest';
import { targetJson } from '../../src/targets/target.ts';

it('writes gaps as two lists of lines, where the gaps stood', () => {
  const gaps = [
    { kind: 'line', line: 3 },
    { kind: 'branch', line: 2 },
    { kind: 'branch', line: 3 },
  ];
  expect(JSON.stringify(targetJson({ commits: 1, gaps, stale: false }))).toBe(
    '{"commits":1,"uncovered_lines":[3],"uncovered_branch_lines":[2,3],"stale":false}',
  );
});
