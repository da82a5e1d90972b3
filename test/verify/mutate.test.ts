import { expect, test } from 'vitest';
import { FEE, changesBy, looselyTested, nodeTests } from '../support/mutation.ts';

test('survivors are listed, stored, ranked, and forgotten when a test changes', () => {
  const repo = looselyTested();
  const first = repo.json(['mutate']);
  expect(changesBy(first, 'survived')).toEqual([
    '`cents > 1000` becomes `false`',
    '`cents > 1000` becomes `cents >= 1000`',
    '`cents > 1000` becomes `cents > 1001`',
    '`cents > 1000 ? 2 : 3` becomes `cents > 1000 ? 3 : 3`',
  ]);
  expect(first.score).toBe(60);
  expect(first.confinement).not.toBeNull();
  expect(repo.git('status', '--porcelain')).toBe('');

  expect(repo.json(['mutate'])).toEqual({ ...first, confinement: null });
  const { stdout } = repo.heal(['mutate']);
  expect(stdout.match(/^ {2}line \d+/gm)).toEqual(['  line 2']);
  expect(stdout).toContain('Next: heal tests src/m.js:fee');
  expect(repo.json(['mutate', '--min-score', '61'], { exit: 1 }).check.passed).toBe(false);
  expect(repo.json(['mutate', '--min-score', '60']).check.passed).toBe(true);
  const signals = () => repo.json(['targets']).targets.flatMap(({ why }) => why.map(({ signal }) => signal));
  expect(signals()).toContain('survivor');

  repo.write({ 'src/m.js': `// Prices.\n${FEE}` });
  expect(repo.json(['targets']).targets[0].why.find(({ signal }) => signal === 'survivor').text).toContain('at line 3');
  repo.write({ 'test/more.test.js': nodeTests('fee', 'assert.equal(fee(1001), 2002);') });
  expect(signals()).not.toContain('survivor');
  expect(changesBy(repo.json(['mutate']), 'survived')).toEqual(['`cents > 1000` becomes `cents >= 1000`']);
});
