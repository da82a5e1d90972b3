import { expect, it } from 'vitest';
import { backtest } from '../../src/compare/backtest/backtest.ts';
import { caughtWithin } from '../../src/compare/backtest/rankings.ts';
import { openReplay } from '../../src/compare/backtest/replay.ts';
import { standingAt } from '../../src/compare/backtest/standing.ts';
import { openProject } from '../../src/config/project.ts';
import { moduleOf } from '../support/functions.ts';
import { Sandbox } from '../support/sandbox.ts';

const moduleNumber = (n, factor = 0) => moduleOf({ [`a${n}`]: factor, [`b${n}`]: 0 });

/** Ten files of two functions. Before the cut, on day 20, only `a0` changes. */
function history() {
  const sandbox = Sandbox.repository(
    Object.fromEntries(Array.from({ length: 10 }, (_, n) => [`m${n}.js`, moduleNumber(n)])),
  );
  for (const factor of [1, 2]) sandbox.commit({ 'm0.js': moduleNumber(0, factor) }, 'Tune');
  sandbox.day = 100;
  return sandbox;
}

function fixOften(sandbox, n, times, file = `m${n}.js`) {
  for (let time = 0; time < times; time++) sandbox.commit({ [file]: moduleNumber(n, 10 + time) }, 'Fix the factor');
}

function endOnDay200(sandbox) {
  sandbox.day = 200;
  sandbox.commit();
  return openProject(sandbox.root);
}

it('counts where the later fixes landed, through a rename', () => {
  const sandbox = history();
  sandbox.git('mv', 'm0.js', 'moved.js');
  sandbox.commit();
  fixOften(sandbox, 0, 8, 'moved.js');
  sandbox.commit({ 'new.js': moduleNumber(99) }, 'Fix by adding what did not exist');
  endOnDay200(sandbox);
  const { cuts, rankings, periods } = sandbox.json(['backtest']);
  expect([cuts, periods[0].fixes]).toEqual([1, 8]);
  expect(rankings.risk).toEqual({ in_20pct_of_lines: 1, in_10pct_of_files: 1 });
  expect(rankings.commits).toEqual(rankings.risk);
  expect(rankings.fixes).toEqual({ in_20pct_of_lines: 0.2, in_10pct_of_files: 0.1 });
  expect(sandbox.heal(['backtest']).stdout).toMatch(
    /8 fixes in 1 period[^]*risk score +100% +100%[^]*without coverage/,
  );
});

it('ranks the same whatever the future holds', async () => {
  const sandbox = history();
  const cut = sandbox.git('rev-parse', 'HEAD');
  const standing = async () => {
    const replay = await openReplay(endOnDay200(sandbox));
    return standingAt(replay, replay.cuts[0]);
  };
  const withNoFuture = await standing();
  expect(withNoFuture[0].functions[0].risk).toBeGreaterThan(withNoFuture[1].functions[0].risk);

  sandbox.git('reset', '-q', '--hard', cut);
  sandbox.git('checkout', '-qb', 'written-early');
  sandbox.day = 10;
  fixOften(sandbox, 5, 8);
  sandbox.git('checkout', '-q', 'main');
  sandbox.day = 100;
  sandbox.git('merge', '-q', '--no-ff', '-m', 'Merge late', 'written-early');
  sandbox.git('mv', 'm1.js', 'moved.js');
  sandbox.commit({ 'm2.js': null, '.git-blame-ignore-revs': cut, '.gitattributes': 'm3.js linguist-generated\n' });
  sandbox.day = 5;
  sandbox.commit({ 'm4.js': moduleNumber(4, 7) }, 'Fix with a wrong clock');
  expect(await standing()).toEqual(withNoFuture);
  expect((await backtest(openProject(sandbox.root), () => {})).rankings.commits.in_10pct_of_files).toBe(0);
});

it('gives no figure with too little history or too few fixes', () => {
  const sandbox = history();
  expect(sandbox.json(['backtest'])).toMatchObject({ cuts: 0, no_figure: 'too_little_history' });
  fixOften(sandbox, 0, 7);
  endOnDay200(sandbox);
  expect(sandbox.json(['backtest']).rankings).toEqual({});
  expect(sandbox.heal(['backtest']).stdout).toMatch(/^No figure: too few fixes.*the most here is 7\./);
});

it('counts what straddles the budget, or ties, in proportion', () => {
  const item = (priority, cost, fixes) => ({ priority, cost, fixes });
  expect(caughtWithin(0.2, [item(1, 70, 2), item(3, 10, 2), item(2, 20, 4)])).toBe(0.5);
  expect(caughtWithin(0.25, [item(1, 1, 8), item(1, 1, 0), item(0, 2, 0)])).toBe(0.5);
});
