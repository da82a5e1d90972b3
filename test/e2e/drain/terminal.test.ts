import { expect, test } from 'vitest';
import * as d from '../../support/drain.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { onTerminal } from '../../support/terminal.ts';
import { needs } from '../../support/tools.ts';

const converse = (repo, flags, replies) => onTerminal(repo, ['tests', ...flags], replies);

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
