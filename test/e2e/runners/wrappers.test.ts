// The tests get what the project's own script gives them.
import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { openProject } from '../../../src/config/project.ts';
import { findSuites } from '../../../src/runners/suites.ts';
import { WarmSuite } from '../../../src/runners/warm/warm-suite.ts';
import { projectWith, runFor } from '../../support/runners.ts';
import { needs } from '../../support/tools.ts';

const FILES = {
  '.env.test': 'DB=test\n',
  'bin/with-db': '#!/bin/sh\ntouch up; DB=test "$@"; rm up\n',
  'bin/test.sh':
    '#!/bin/bash\n# mocha\nset -eu\ncd "$(dirname "${BASH_SOURCE[0]}")/.."\nsay() {\n  echo "$1"\n}\nsay hello\nexport DB=test\nnode --test \\\n  "$@"\n',
  'node_modules/.bin/dotenv': '#!/bin/sh\necho run >> runs; set -a; . "./$2"; shift 3; exec "$@"\n',
  'node_modules/.bin/dotenvx': '#!/bin/sh\nexit 3\n',
  'preload.js': 'process.env.DB = "test";',
};
/** The test's name tells what it saw. */
const tellsOf = (value) => `(globalThis.test ?? globalThis.it ?? require('node:test'))(String(${value}), () => {});`;

function project(scripts, more = {}, packages = []) {
  const repo = projectWith(
    {
      'package.json': JSON.stringify({ name: 'shop', version: '1.2.3', config: { port: 8 }, scripts }),
      'test/a.test.js': tellsOf('process.env.DB'),
      ...more,
    },
    packages,
  );
  repo.write(FILES);
  for (const file of Object.keys(FILES)) fs.chmodSync(repo.path(file), 0o755);
  return repo;
}

async function seenBy(repo, file = 'test/a.test.js') {
  return (await runFor(repo, file)).tests.map(({ name }) => name).join();
}

test.each([
  { test: 'dotenv -e .env.test -- node --test' },
  { test: 'touch linted && export DB=test && node --test | tee linted' },
  { test: 'set -a; source .env.test; set +a; c8 --reporter lcov node --test' },
  { test: 'if [ -f .env.none ]; then export DB=none; else export DB=test; fi; node --test' },
  { test: 'env $(cat .env.test) npm run unit', unit: 'touch linted; node --test' },
  { test: 'node --run inner', inner: 'DB=test node --test' },
  { test: `env A=test sh -c 'DB=$A node --test'` },
  { test: 'bin/test.sh' },
  { test: 'bin/with-db yarn inner', inner: 'node --test' },
])('%j', async (scripts) => {
  const repo = project(scripts);
  expect(await seenBy(repo)).toBe('test');
  expect(fs.existsSync(repo.path('linted'))).toBe(false);
});

test.each([
  ['dotenv -e .env.test -- mocha', ['mocha']],
  ['dotenv -e .env.test -- jest', ['jest']],
  ['dotenv -e .env.test -- vitest --globals', ['vitest']],
  ['dotenv -e .env.test -- node --test', []],
  ['node --env-file=.env.test --test', []],
  ['node -r ./preload.js --test', []],
  ['bin/with-db mocha', ['mocha']],
])('a warm runner keeps `%s`', async (script, packages) => {
  const repo = project({ test: script }, {}, packages);
  const suite = (await findSuites(openProject(repo.root))).suiteOf('test/a.test.js');
  const runner = new WarmSuite({ root: repo.root, origin: repo.root }, suite);
  onTestFinished(() => runner.close());
  for (const warmth of ['reused', 'reused'])
    expect((await runner.run({ files: ['test/a.test.js'] }, warmth)).tests).toMatchObject([{ name: 'test' }]);
  if (script.startsWith('dotenv')) expect(repo.read('runs')).toBe('run\n');
});

test('what an unknown wrapper starts is there while the tests run', async () => {
  const repo = project(
    { test: 'bin/with-db node --test' },
    { 'test/a.test.js': tellsOf('require("fs").existsSync("up")') },
  );
  expect(await seenBy(repo)).toBe('true');
});

test("npm's variables are set", async () => {
  const read =
    '["package_version", "package_config_port", "lifecycle_event"].map((name) => process.env["npm_" + name])';
  const repo = project({ test: 'npm run inner', inner: 'node --test' }, { 'test/a.test.js': tellsOf(read) });
  expect(await seenBy(repo)).toBe('1.2.3,8,inner');
});

test("a workspace's wrapper reaches its packages", async () => {
  const web = { 'web/package.json': '{"scripts":{"test":"node --test"}}', 'web/b.test.js': tellsOf('process.env.DB') };
  expect(await seenBy(project({ test: 'dotenv -e .env.test -- pnpm -r test' }, web), 'web/b.test.js')).toBe('test');
});

test('the wrappers of a program that starts the runner are kept', async () => {
  expect(await seenBy(project({ test: 'dotenv -e .env.test -- node run.js' }, { 'run.js': '' }))).toBe('test');
});

test.each([
  ['dotenvx run -- node --test', /did not start the test runner/],
  ['node run.js', /run\.js sets variables/],
])('`%s` is refused, and no test runs without it', async (script, message) => {
  const repo = project({ test: script }, { 'run.js': 'process.env.DB = "test"; require("jest").run();' });
  await expect(seenBy(repo)).rejects.toMatchObject({ code: 'wrapper_not_kept', message });
});

test("under Yarn's Plug'n'Play, wrappers and modules come from its archives", async (context) => {
  const yarn = process.env.HEAL_YARN ?? 'yarn-berry';
  needs(context, yarn, '--version');
  const repo = projectWith({
    'package.json': JSON.stringify({
      scripts: { test: 'with-db node --test' },
      devDependencies: { 'with-db': 'file:./tool' },
    }),
    'yarn.lock': '',
    '.yarnrc.yml':
      'enableGlobalCache: false\nenableNetwork: false\nenableTelemetry: false\nenableImmutableInstalls: false\n',
    'tool/package.json': '{ "name": "with-db", "version": "1.0.0", "bin": "bin.js" }',
    'tool/index.js': 'module.exports = "archived ";',
    'tool/bin.js':
      'process.env.DB = "test"; require("child_process").spawnSync(process.argv[2], process.argv.slice(3));',
    'test/a.test.js': tellsOf('require("with-db") + process.env.DB'),
  });
  expect(repo.run(yarn, ['install']).status).toBe(0);
  expect(await seenBy(repo)).toBe('archived test');
});
