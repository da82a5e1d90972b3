// What go 1.26, cargo 1.95 and pytest printed for small projects, played back, so that reading it is tested on any machine.
// test/e2e/runners has the same runners live.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { openProject } from '../../src/config/project.ts';
import { pipCommand } from '../../src/runners/python/python.ts';
import { runSuite } from '../../src/runners/run.ts';
import { findSuites } from '../../src/runners/suites.ts';
import { failureOf, verdicts } from '../support/runners.ts';
import { Sandbox } from '../support/sandbox.ts';

const recorded = (name) => fs.readFileSync(path.join(import.meta.dirname, 'recorded', `${name}.txt`), 'utf8');

/** `answer` gets each command line and its environment, and names the recording that it prints, if any. */
async function playBack(repo, file, request, answer) {
  const commands = [];
  const launch = async (program, args, { env }) => {
    const command = [program, ...args].join(' ');
    commands.push(command);
    const name = answer(command, env);
    const text = name ? recorded(name).replaceAll('$ROOT', repo.root) : '';
    const stream = name?.startsWith('pytest') ? 'stderr' : 'stdout';
    return { exitCode: 0, timedOut: false, stdout: '', stderr: '', [stream]: text };
  };
  const suite = (await findSuites(openProject(repo.root))).suiteOf(file);
  return { ...(await runSuite({ root: repo.root, origin: repo.root }, suite, request, launch)), commands };
}

describe('go', () => {
  const module = () =>
    Sandbox.repository({
      'go.mod': 'module shop\n',
      'price.go': recorded('price.go'),
      'price_test.go': recorded('price_test.go'),
    });

  test('a panic is no assertion, and the package runs again for the later tests and the coverage', async () => {
    const run = await playBack(module(), 'price.go', { coverage: true }, (command) => {
      if (!command.includes('-skip=^(TestNoParts)$')) return 'go-first';
      fs.writeFileSync(/-coverprofile=(\S+)/.exec(command)[1], recorded('go-profile'));
      return 'go-second';
    });
    expect(verdicts(run)).toEqual({
      TestHalves: 'assertion',
      wrong: 'assertion',
      TestNoParts: 'source-bug',
      TestLater: 'skipped',
      TestWhole: 'passed',
    });
    expect(failureOf(run, 'wrong')).toMatchObject({ expected: '40', actual: '50', line: 9 });
    expect(failureOf(run, 'TestNoParts').thrownAt).toEqual({ file: 'price.go', line: 7 });
    expect(run.coverage.get('price.go').missedLines).toEqual([5, 6]);
  });

  test("a file's own tests are chosen by name, and one that does not compile is a load error", async () => {
    const run = await playBack(module(), 'price.go', { files: ['price_test.go'] }, () => 'go-unbuilt');
    expect(run.commands).toEqual([expect.stringContaining('-run=^(TestHalves|TestNoParts|TestLater|TestWhole)$')]);
    expect(run).toMatchObject({ outcome: 'failed', tests: [] });
    expect(run.loadErrors).toMatchObject([{ file: 'price_test.go', failure: { line: 20 } }]);
  });
});

describe('cargo', () => {
  const crate = () =>
    Sandbox.repository({
      'Cargo.toml': '[package]\nname = "shop"\n',
      'src/lib.rs': 'pub mod price;\n',
      'src/price.rs': recorded('price.rs'),
    });

  test('a panic is an assertion only in test code, whose lines are left out of the coverage', async () => {
    const repo = crate();
    repo.write({ '.git/profdata': '', '.git/cov': '' });
    vi.stubEnv('LLVM_PROFDATA', repo.path('.git/profdata'));
    vi.stubEnv('LLVM_COV', repo.path('.git/cov'));
    onTestFinished(() => vi.unstubAllEnvs());
    const run = await playBack(repo, 'src/price.rs', { coverage: true }, (command, env) => {
      if (command.startsWith('cargo metadata')) return 'cargo-metadata';
      if (command.includes('/cov export')) return 'llvm-cov';
      if (!command.includes('--package=shop')) return undefined;
      fs.mkdirSync(path.dirname(env.LLVM_PROFILE_FILE));
      return 'cargo-test';
    });
    expect(verdicts(run)).toEqual({ whole: 'passed', wrong: 'assertion', no_parts: 'source-bug', later: 'skipped' });
    expect(run.tests.find(({ name }) => name === 'whole')).toMatchObject({ file: 'src/price.rs', line: 13 });
    expect(failureOf(run, 'wrong')).toMatchObject({ expected: '40', actual: '50', line: 19 });
    expect(run.coverage.get('src/price.rs')).toMatchObject({ hitLines: [1, 2, 4, 5, 6], missedLines: [3] });
  });

  test("a file's tests are chosen by its module, and one that does not compile is a load error", async () => {
    const run = await playBack(crate(), 'src/price.rs', { files: ['src/price.rs'] }, (command) =>
      command.startsWith('cargo metadata') ? 'cargo-metadata' : 'cargo-unbuilt',
    );
    expect(run.commands.at(-1)).toMatch(/ --lib -- price::$/);
    expect(run.loadErrors).toMatchObject([{ file: 'src/price.rs', failure: { line: 14 } }]);
  });
});

describe('pytest', () => {
  /** Its virtual environment answers heal's inquiry as one with these modules would. */
  function packageWith(modules) {
    const repo = Sandbox.repository({ 'pytest.ini': '', 'uv.lock': '', 'conftest.py': 'import nowhere\n', 'a.py': '' });
    const about = JSON.stringify({ program: repo.path('.venv/bin/python'), modules, places: [] });
    repo.write({ '.venv/pyvenv.cfg': '', '.venv/bin/python': `#!/bin/sh\necho '${about}'\n` }, 0o755);
    return repo;
  }

  test('a conftest that does not load is a load error, although no plug-in hears of it', async () => {
    const run = await playBack(packageWith(['pytest']), 'a.py', {}, () => 'pytest-conftest');
    expect(run.loadErrors).toMatchObject([{ file: 'conftest.py', failure: { category: 'import' } }]);
  });

  test("a missing coverage.py comes with the project's own install command", async () => {
    await expect(playBack(packageWith(['pytest']), 'a.py', { coverage: true })).rejects.toMatchObject({
      code: 'coverage_tool_missing',
      hint: 'Run `uv add --dev coverage`.',
    });
  });

  test("that command is pip's where the lock file's manager is not installed", () => {
    const repo = packageWith(['pytest']);
    repo.write({ '.venv/bin/pip': '' });
    vi.stubEnv('PATH', '');
    onTestFinished(() => vi.unstubAllEnvs());
    const command = pipCommand({ origin: repo.root }, '', repo.path('.venv/bin/python'), 'coverage');
    expect(command).toBe('.venv/bin/python -m pip install coverage');
  });
});
