import { expect, test } from 'vitest';
import { FEE, looselyTested } from '../../support/mutation.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { needs } from '../../support/tools.ts';

const compared = (repo) => repo.json(['diff', 'HEAD', '--behaviour']);
const rowsOf = ({ behaviour_changes: changes }) =>
  changes.map(({ target, call, before, after, noticed }) => [target, call, before, after, noticed]);

test('a refactoring across files shows no difference, and says how much was tried', () => {
  const repo = looselyTested({ 'src/rate.js': 'export const rateOf = () => 0;\n' });
  repo.write({
    'src/m.js': "import { rateOf } from './rate.js';\nexport const fee = (cents) => cents * rateOf(cents);\n",
    'src/rate.js': 'export const rateOf = (cents) => (cents > 1000 ? 2 : 3);\n',
  });
  const found = compared(repo);
  expect(rowsOf(found).map(([target]) => target)).toEqual(['src/rate.js:rateOf']);
  expect(found.behaviour_searches.find(({ target }) => target === 'src/m.js:fee').inputs).toBeGreaterThan(100);

  repo.write({ 'src/m.js': `// Prices.\n${FEE.replace('cents * rate', '(cents * rate)')}`, 'src/rate.js': null });
  expect(repo.heal(['diff', 'HEAD', '--behaviour']).stdout).toContain(
    'no function has changed beyond comments, types and layout',
  );
});

test('a difference has its smallest input, and says whether a test notices', () => {
  const repo = looselyTested();
  repo.write({ 'src/m.js': FEE.replace('> 1000', '>= 1000') });
  expect(rowsOf(compared(repo))).toEqual([['src/m.js:fee', 'fee(1000)', '3000', '2000', false]]);
  repo.write({ 'src/m.js': FEE.replace(': 3', ': 4') });
  expect(compared(repo).behaviour_changes).toMatchObject([
    { noticed: true, noticed_by: { file: 'test/m.test.js', name: 'case 1' } },
  ]);
});

test("in Python, a constant's change shows in its user, at a value that only the base knew", (context) => {
  needs(context, 'python3', '-c', 'import pytest');
  const source = (zones) =>
    `FREE = ${zones}\n\n\ndef postage(zone: str) -> int:\n    return 0 if zone in FREE else 5\n`;
  const repo = Sandbox.repository({
    'pytest.ini': '',
    'post.py': source('("inland", "isles")'),
    'test_post.py': 'from post import postage\n\n\ndef test_inland():\n    assert postage("inland") == 0\n',
  });
  repo.write({ 'post.py': source('("inland",)') });
  expect(rowsOf(compared(repo))).toEqual([['post.py:postage', 'postage("isles")', '0', '5', false]]);
});
