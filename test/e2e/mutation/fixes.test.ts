import { expect, test } from 'vitest';
import { scripted } from '../../support/drain.ts';
import { nodeProject, nodeTests } from '../../support/mutation.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { needs } from '../../support/tools.ts';

const slug = (pattern, tail = '') =>
  `export function slug(title) {\n  return title${tail}.toLowerCase().replace(${pattern}, '-');\n}\n`;
const statusesOf = (repo) =>
  repo.json(['mutate', '--fixes']).fixes.map(({ subject, status }) => `${subject}: ${status}`);

function fixedThrice() {
  const repo = nodeProject(
    `${slug('/ /')}export const old = () => 1;\n`,
    nodeTests('slug', "assert.equal(slug(' Green Tea '), 'green-tea');"),
  );
  repo.commit({ 'src/m.js': `${slug('/ /')}export const old = () => 2;\n` }, 'fix: two');
  repo.commit({ 'src/m.js': slug('/ /') }, 'Drop old');
  repo.commit({ 'src/m.js': slug('/ /', '.trim()') }, 'fix: spaces at the ends');
  const commit = repo.commit({ 'src/m.js': slug('/ /g', '.trim()') }, 'fix: several words');
  repo.commit({ 'src/m.js': `// Addresses.\n${slug('/ /g', '.trim()').replaceAll("'", '"')}` }, 'fix: say it better');
  return { repo, commit };
}

test('an unguarded fix leads the targets, and gets a regression test that names it', () => {
  const { repo, commit } = fixedThrice();
  expect(statusesOf(repo)).toEqual([
    'fix: several words: unguarded',
    'fix: spaces at the ends: guarded',
    'fix: two: gone',
  ]);
  expect(repo.heal(['mutate', '--fixes']).stdout).toContain(
    `${commit.slice(0, 7)} fix: several words\n    src/m.js:slug`,
  );
  expect(repo.json(['targets']).targets[0].why[0].signal).toBe('unguarded_fix');

  repo.json(['tests', '--yes']);
  expect(repo.read('test/m.test.js')).toContain(`// Fails when the fix ${commit.slice(0, 7)} is undone in slug.`);
  expect(statusesOf(repo)[0]).toBe('fix: several words: guarded');
  expect(JSON.stringify(repo.json(['targets']).targets)).not.toContain('unguarded_fix');
  expect(repo.json(['prove', '--landed']).status).toBe('passed');
});

test("a generator's brief carries the fix", () => {
  const { repo, commit } = fixedThrice();
  const generator = scripted([{}]);
  repo.heal(['tests', '--yes', 'src/m.js:slug', ...generator.flags]);
  const [{ commit: named, diff }] = generator.calls()[0].brief.fixes;
  expect(named).toBe(commit);
  expect(diff).toMatch(/^-.*replace\(\/ \/, .*\n\+.*replace\(\/ \/g, /m);
});

test('in Python, a fix of a crash is carried to another file and guarded', (context) => {
  needs(context, 'python3', '-c', 'import pytest, coverage');
  const mean = (guard) => `def mean(values: list[float]) -> float:\n${guard}    return sum(values) / len(values)\n`;
  const tests = (module) => `from ${module} import mean\n\n\ndef test_mean():\n    assert mean([1, 3]) == 2\n`;
  const other = 'def total(values):\n    return sum(values)\n';
  const repo = Sandbox.repository({
    'pytest.ini': '',
    'util.py': `${other}\n\n${mean('')}`,
    'test_mean.py': tests('util'),
  });
  const guard = '    if not values:\n        return 0\n';
  repo.commit({ 'util.py': `${other}\n\n${mean(guard)}` }, 'Fix a crash on an empty list');
  repo.commit({ 'util.py': other, 'stats.py': mean(guard), 'test_mean.py': tests('stats') }, 'Move the mean');
  expect(repo.json(['mutate', '--fixes']).fixes).toMatchObject([{ status: 'unguarded', functions: ['stats.py:mean'] }]);
  repo.json(['tests', '--yes', 'stats.py:mean']);
  expect(repo.json(['mutate', '--fixes']).fixes).toMatchObject([{ status: 'guarded' }]);
});
