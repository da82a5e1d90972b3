import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { shellWord } from '../../../src/system/wording.ts';
import * as d from '../../support/drain.ts';
import { HEAL, Sandbox, isolatedEnvironment } from '../../support/sandbox.ts';
import { needs } from '../../support/tools.ts';

/** Runs a drain on a real terminal, and types each reply when it is asked for. */
async function converse(repo, flags, replies) {
  const command = [process.execPath, HEAL, 'tests', ...flags].map(shellWord).join(' ');
  const options = { cwd: repo.root, env: isolatedEnvironment({ TERM: 'xterm' }) };
  const child = spawn('script', ['--quiet', '--return', '--command', command, '/dev/null'], options);
  let [screen, answered] = ['', 0];
  child.stdout.on('data', (text) => {
    screen += text;
    if (screen.split('[Y/n]').length - 1 > answered) child.stdin.write(`${replies[answered++] ?? 'n'}\n`);
  });
  const [status] = await once(child, 'close');
  return { status, screen: stripVTControlCharacters(screen) };
}

test('a terminal shows the diff and asks, and a no leaves the tree as it was', async (context) => {
  needs(context, 'script', '--version');
  const repo = d.shop();
  const { status, screen } = await converse(repo, d.scripted([d.writing([d.ABROAD])]).flags, ['y', 'n']);
  expect(screen).toMatch(
    /Write tests for 1 target\?[^]*\+test\('abroad goes by weight'[^]*Add 1 test for src\/shipping/,
  );
  expect([status, d.changesIn(repo)]).toEqual([0, '']);
  repo.git('apply', /git apply (\S+)/.exec(screen)[1]);
  expect(repo.read(d.NEW_FILE)).toContain(d.ABROAD);
});

test("a repository's own command is shown, and does not run without a yes", async (context) => {
  needs(context, 'script', '--version');
  const repo = d.shop();
  repo.commit({ 'heal.toml': `[tests]\nsetup = "touch ${repo.path('ran')}"\n` });
  const { flags } = d.scripted([]);
  expect((await converse(repo, flags, ['n'])).screen).toContain('tests.setup: touch');
  expect(repo.json(['tests', ...flags], { exit: 2 }).error.code).toBe('needs_yes');
  expect(repo.exists('ran')).toBe(false);
});

test('where the generator can add nothing, the suite does not run without a yes', async (context) => {
  needs(context, 'script', '--version');
  const repo = Sandbox.repository({
    'Cargo.toml': '[package]\nname = "shop"\nversion = "0.1.0"\n',
    'src/lib.rs': 'pub fn double(n: i32) -> i32 {\n    2 * n\n}\n',
    'tests/shop.rs': '#[test]\nfn nothing() {}\n',
  });
  const { status, screen } = await converse(repo, [], ['n']);
  expect(screen).toMatch(/can add no test here[^]*Run the suite anyway/);
  expect(screen).not.toContain('Measuring');
  expect(status).toBe(0);
});
