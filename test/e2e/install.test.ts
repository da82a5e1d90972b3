// Installs this working tree as a user would, away from the checkout, and does the main job with the result.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { REGISTRY_SETTINGS, copyWorkingTree } from '../support/checkout.ts';
import { SHIPPING, shop } from '../support/drain.ts';
import { serverIn } from '../support/mcp.ts';
import { PROJECT_ROOT, Sandbox, temporaryFolder } from '../support/sandbox.ts';

/** Folders that hold `node` and `npm`. `.ci/run` names one for each supported version. */
const NODES = process.env.HEAL_NODES?.split(path.delimiter) ?? [path.dirname(process.execPath)];

/** Packing builds anew, which would pull `dist/` from under the other tests. */
function copyOfCheckout() {
  const copy = Sandbox.repository();
  copyWorkingTree(copy.root);
  copy.git('add', '.');
  copy.commit();
  return copy;
}

/** git's own scripts call the last three. */
const SYSTEM_PROGRAMS = ['git', 'sh', 'basename', 'sed', 'uname'];

/** A machine whose PATH holds only these with node and npm, and so no compiler. */
function machineWith(nodeFolder) {
  const home = new Sandbox(temporaryFolder());
  const system = SYSTEM_PROGRAMS.map((name) => home.run('sh', ['-c', `command -v ${name}`]).stdout.trim());
  fs.mkdirSync(home.path('bin'));
  for (const program of [path.join(nodeFolder, 'node'), path.join(nodeFolder, 'npm'), ...system]) {
    fs.symlinkSync(program, home.path(`bin/${path.basename(program)}`));
  }
  const env = { ...REGISTRY_SETTINGS, PATH: home.path('bin'), npm_config_prefix: home.root, npm_config_audit: 'false' };
  const run = (where, program, ...args) => {
    const { status, stdout, stderr } = where.run(program, args, { env });
    expect(status, `${program} ${args.join(' ')}\n${stdout}${stderr}`).toBe(0);
    return { stdout, stderr };
  };
  return { home, run, env };
}

async function expectMainJob({ run, env }) {
  const repo = shop();
  const heal = (...args) => run(repo, 'heal', ...args).stdout;
  heal('coverage');
  heal('init', '--yes');
  expect(heal('status')).toContain('src/shipping.js:postage');

  repo.write({ 'src/shipping.js': SHIPPING.replace('9 +', '10 +') });
  expect(run(repo, 'git', 'commit', '--all', '--message', 'Charge more').stderr).toContain('heal: recorded');

  const { targets } = JSON.parse(heal('tests', '--yes', '--json'));
  expect(targets).toMatchObject([{ target: 'src/shipping.js:postage', outcome: 'landed' }]);

  const { call } = await serverIn(repo.root, { command: ['heal'], env });
  expect((await call('prove', { landed: true })).tests[0].verdict).toBe('keep');

  heal('report', '--out', 'page.html');
  expect(repo.read('page.html')).toContain('postage');
  heal('skills', 'install');
  expect(repo.read('.claude/skills/heal-tests/SKILL.md')).toContain('heal tests');

  // Each of these loads something that the steps above did not: a grammar, yaml, or the reader that needs no git.
  const sources = { 'a.py': 'def f(): pass', 'a.go': 'package a', 'a.rs': 'fn f() {}', 'a.scala': '', 'a.ts': '' };
  repo.commit({
    ...sources,
    'A.java': 'class A {}',
    'heal.toml': '[git]\nreader = "isomorphic-git"\n',
    'lefthook.yml': 'pre-commit: {}\n',
  });
  expect(JSON.parse(heal('status', '--json'))).toMatchObject({ history: { reader: 'isomorphic-git' }, limits: [] });
  heal('hook', 'install');
}

function expectSmallAndWithoutScripts(installed) {
  const files = fs.readdirSync(installed, { recursive: true }).map((file) => path.join(installed, file));
  expect(files.reduce((sum, file) => sum + fs.lstatSync(file).size, 0)).toBeLessThan(60e6);
  // npm builds a package that has a binding.gyp, even without a script.
  expect(files.filter((file) => file.endsWith('.gyp'))).toEqual([]);
  const manifests = files.filter((file) => path.basename(file) === 'package.json');
  const scripts = manifests.flatMap((file) => Object.keys(JSON.parse(fs.readFileSync(file, 'utf8')).scripts ?? {}));
  expect(scripts.filter((name) => /^(pre|post)?install$/.test(name))).toEqual([]);
}

function installedCheckout() {
  const copy = copyOfCheckout();
  fs.symlinkSync(path.join(PROJECT_ROOT, 'node_modules'), copy.path('node_modules'));
  return copy;
}

function pack(machine) {
  const copy = installedCheckout();
  return copy.path(machine.run(copy, 'npm', 'pack', '--silent').stdout.trim());
}

// The git URL is tried with the last.
test.each(NODES.length > 1 ? NODES.slice(0, -1) : NODES)('from a tarball, with the node in %s', async (nodeFolder) => {
  const machine = machineWith(nodeFolder);
  machine.run(machine.home, 'npm', 'install', '--global', '--ignore-scripts', pack(machine));

  const installed = machine.home.path('lib/node_modules/heal');
  expect(fs.readdirSync(installed).sort().join(' ')).toBe(
    'LICENSE README.md dist docs heal.toml.example hooks node_modules package.json skills',
  );
  expect(fs.readFileSync(path.join(installed, 'dist/LICENSES.txt'), 'utf8')).toMatch(/^commander .*\n\n[^]*Copyright/m);
  expectSmallAndWithoutScripts(installed);
  await expectMainJob(machine);
});

test('from a git URL', async () => {
  const machine = machineWith(NODES.at(-1));
  const url = `git+${pathToFileURL(copyOfCheckout().root)}`;
  machine.run(machine.home, 'npm', 'install', '--global', '--install-links', '--allow-git=root', url);
  expectSmallAndWithoutScripts(machine.home.path('lib/node_modules/heal'));
  await expectMainJob(machine);
});

test('from a clone, and still after the clone is built again', () => {
  const machine = machineWith(NODES[0]);
  const clone = installedCheckout();
  machine.run(clone, 'npm', 'install', '--global', '.');
  machine.run(clone, 'npm', 'run', 'build');
  expect(machine.run(shop(), 'heal', 'status').stdout).toContain('No coverage report');
});
