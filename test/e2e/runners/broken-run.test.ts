import { expect, test } from 'vitest';
import { hook, commitOutput } from '../../support/nudges.ts';
import { projectWith, runFor } from '../../support/runners.ts';
import { Sandbox } from '../../support/sandbox.ts';

const source = (name) => `exports.${name} = function (n) {\n  if (n > 9) {\n    return 0;\n  }\n  return n;\n};\n`;
const testOf = (name, first = '') =>
  `${first}\nconst { ${name} } = require('../src/${name}');\nconst test = require('node:test');\n` +
  [1, 2, 3].map((n) => `test('${n}', () => require('node:assert').equal(${name}(${n}), ${n}));\n`).join('');
const UNLOADABLE = testOf('tax', "require('a-package-that-nobody-installed');");
const CAUSE = "Cannot find module 'a-package-that-nobody-installed'";

function shop(files = {}) {
  return Sandbox.repository({
    'package.json': '{ "scripts": { "test": "node --test" } }',
    'src/fee.js': source('fee'),
    'src/tax.js': source('tax'),
    'test/fee.test.js': testOf('fee'),
    'test/tax.test.js': testOf('tax'),
    ...files,
  });
}

test('what a test file that does not load would run is unmeasured, and every view gives the cause', () => {
  const repo = shop({ 'test/tax.test.js': UNLOADABLE });
  expect(repo.json(['coverage'])).toMatchObject({ untested_files: [], broken_runs: [{ files: 1 }] });
  const { coverage_observation: seen, findings } = repo.json(['status']);
  expect(seen.unmeasured_files).toEqual(['src/tax.js']);
  expect(
    findings.filter(({ metric, location }) => metric === 'coverage_pct' && location.file === 'src/tax.js'),
  ).toEqual([]);
  hook(repo, ['install']);
  repo.heal(['report', '--out', '.git/page.html']);
  const views = [repo.heal(['status']).stdout, repo.heal(['targets']).stdout, commitOutput(repo), commitOutput(repo)];
  for (const view of [...views, repo.read('.git/page.html')]) expect(view).toContain(CAUSE);
  repo.write({ 'test/tax.test.js': testOf('tax') });
  repo.json(['coverage']);
  expect(repo.heal(['status']).stdout + commitOutput(repo)).not.toContain('broken');
});

test('a dependency that the manifest lists, and nobody installed, comes with the install command', () => {
  const manifest = (name) => JSON.stringify({ scripts: { test: 'node --test' }, dependencies: { [name]: '1' } });
  const repo = shop({
    'site/package.json': manifest('a-package-that-nobody-installed'),
    'site/yarn.lock': '',
    'site/src/tax.js': source('tax'),
    'site/test/tax.test.js': UNLOADABLE,
    'package.json': manifest('another').replace('--test', '--test test/fee.test.js test/tax.test.js'),
    'test/tax.test.js': UNLOADABLE,
  });
  const mend = 'a-package-that-nobody-installed is not installed. Run `yarn install` in site.';
  const { packages, broken_runs: broken } = repo.json(['coverage']);
  expect(packages[1].problem.hint).toBe(mend);
  expect(broken.map((run) => run.mend)).toEqual([undefined, mend]);
  expect(repo.heal(['status']).stdout).toContain(mend);
  expect(repo.json(['tests', 'site', '--yes'], { exit: 2 }).error.hint).toBe(mend);
});

test('a target that imports such a dependency comes with it too, where the tests near it use mocks', () => {
  const repo = projectWith(
    {
      'package.json': JSON.stringify({
        type: 'module',
        scripts: { test: 'vitest run' },
        dependencies: { unzipper: '1' },
      }),
      'src/clock.js': 'export const now = () => Date.now();\n',
      'src/fetch.js': "import { now } from './clock.js';\nexport const fetchedAt = (name) => `${name}@${now()}`;\n",
      'src/upload.js': `import fs from 'node:fs';
import { open } from 'unzipper';
import { now } from './clock.js';
export function upload(name) {
  if (name.endsWith('.zip')) return open(fs.readFileSync(name));
  return now();
}
`,
      'test/fetch.test.js': `import { expect, test, vi } from 'vitest';
vi.mock('node:fs', () => ({ default: { readFileSync: vi.fn() } }));
vi.mock('../src/clock.js', () => ({ now: vi.fn(() => 7) }));
const { fetchedAt } = await import('../src/fetch.js');
test('adds the time', () => {
  expect(fetchedAt('a')).toBe('a@7');
});
`,
    },
    ['vitest'],
  );
  const { stdout } = repo.heal(['tests', 'src/upload.js:upload', '--yes']);
  expect(stdout).toContain('Its file does not load: unzipper is not installed. Run `npm install`.');
  expect(stdout).not.toContain('--generator');
});

test('what the factory of a vitest mock throws is the cause', async () => {
  const repo = projectWith(
    {
      'package.json': JSON.stringify({ type: 'module', scripts: { test: 'vitest run' } }),
      'src/zip.js': "export { open } from 'unzipper';\n",
      'test/zip.test.js':
        "import { vi } from 'vitest';\nimport '../src/zip.js';\nvi.mock('../src/zip.js', (real) => real());\n",
    },
    ['vitest'],
  );
  const { loadErrors } = await runFor(repo, 'src/zip.js');
  expect(loadErrors[0].failure.message).toContain("Cannot find package 'unzipper'");
});

test('a good report outlasts a file that does not load, and a run in which most tests fail', () => {
  const repo = shop();
  repo.json(['coverage']);
  const good = repo.read('coverage/lcov.info');
  repo.write({ 'test/tax.test.js': UNLOADABLE });
  repo.json(['coverage']);
  expect(repo.read('coverage/lcov.info')).toBe(good);
  repo.write({ 'test/tax.test.js': testOf('tax').replaceAll('() =>', '() => settings.ready &&') });
  const { error } = repo.json(['coverage'], { exit: 2 });
  expect(error).toMatchObject({ code: 'broken_run', message: expect.stringContaining('3 of its 6 tests') });
  expect(repo.read('coverage/lcov.info')).toBe(good);
  expect(repo.heal(['status']).stdout).toContain('settings is not defined');
});

test('one report gives one total, whatever is untracked or generated', () => {
  const repo = shop({ 'src/made.js': `// @generated\n${source('made')}` });
  repo.write({ 'src/draft.js': source('draft') });
  const { totals, warnings } = repo.json(['coverage']);
  expect(totals).toMatchObject({ lines_found: 8, lines_hit: 6 });
  expect(warnings).toEqual([expect.stringContaining('src/draft.js')]);
  expect(repo.heal(['status']).stdout).toContain('75% of 8 lines');
  expect(repo.json(['tests', '--dry-run']).coverage.before).toEqual(totals);
});

test('a conditional skip counts towards the severity only while it may fire', () => {
  const skipping = (condition) => `require('node:test')('online', { skip: ${condition} }, () => {});\n`;
  const repo = shop({
    'test/idle.test.js': skipping('Boolean(process.env.OFFLINE)'),
    'test/fired.test.js': skipping('!process.env.ONLINE'),
    'test/windows.test.js': skipping("process.platform !== 'win32'"),
  });
  const critical = () =>
    repo
      .json(['status', '--metric', 'skip_ratio'])
      .findings.flatMap(({ severity, location }) => (severity === 'critical' ? location.file : []))
      .sort();
  expect(critical()).toEqual(['test/fired.test.js', 'test/idle.test.js']);
  repo.json(['coverage']);
  expect(critical()).toEqual(['test/fired.test.js']);
  const counted = repo.json(['metrics']).files.filter(({ tests }) => tests?.skipped);
  expect(counted.map(({ tests }) => tests)).toEqual(Array(3).fill({ total: 1, skipped: 1 }));
});
