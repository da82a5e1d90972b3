// Usage: node bench/index.mjs [--small]
// Times `status` and the nudge on generated repositories of 5,000 and, without --small, 50,000 files.
import { commitFiles, forgetIndex, generateMonorepo, sourcePath, sourceText } from './monorepo.mjs';
import { heal, peakMemory, report, secondsOf, timed } from './timing.mjs';

function measure(size, coldRuns) {
  const cwd = generateMonorepo(size);
  const memory = peakMemory(['status'], { cwd });
  const cold = timed(coldRuns, () => {
    forgetIndex(cwd);
    return heal(['status'], { cwd });
  });
  const warm = timed(9, () => heal(['status'], { cwd }));
  let revision = 1e6;
  const commit = (turn) => {
    const modules = [turn, turn + 40];
    commitFiles(cwd, Object.fromEntries(modules.map((module) => [sourcePath(module), sourceText(module, ++revision)])));
  };
  const nudgeAfter = (change) => (turn) => {
    change(turn);
    const result = heal(['hook', 'commit'], { cwd });
    if (!result.stdout.includes('critical')) throw new Error(`The nudge gave no counts: ${result.stdout}`);
    return result;
  };
  const addFile = (turn) => commitFiles(cwd, { [`added${turn}.ts`]: sourceText(turn, 0) });
  const removeFile = (turn) => commitFiles(cwd, { [sourcePath(turn + 2000)]: null });
  const moved = timed(5, (turn) => (commit(turn), heal(['status'], { cwd })));
  return {
    memory,
    cold,
    warm,
    moved,
    nudge: timed(9, nudgeAfter(commit)),
    adding: timed(5, nudgeAfter(addFile)),
    removing: timed(5, nudgeAfter(removeFile)),
  };
}

const usual = measure(5_000, 5);
report('Nudge, 5,000 files', usual.nudge.ratio, '×', { limit: 4, note: secondsOf(usual.nudge) });
report('Nudge after adding a file', usual.adding.ratio, '×', { note: secondsOf(usual.adding) });
report('Nudge after removing a file', usual.removing.ratio, '×', { note: secondsOf(usual.removing) });
report('Warm status', usual.warm.ratio, '×', { limit: 10, note: secondsOf(usual.warm) });
report('Status after a commit', usual.moved.ratio, '×', { note: secondsOf(usual.moved) });
report('Cold status', usual.cold.ratio, '×', { limit: 90, note: secondsOf(usual.cold) });
report('Cold status, peak memory', usual.memory, ' MB', { limit: 300 });

if (!process.argv.includes('--small')) {
  const large = measure(50_000, 1);
  report('Nudge, 50,000 files', large.nudge.ratio, '×', { limit: 12, note: secondsOf(large.nudge) });
  report('Nudge after adding a file, 50,000 files', large.adding.ratio, '×', { note: secondsOf(large.adding) });
  report('Nudge after removing a file, 50,000 files', large.removing.ratio, '×', { note: secondsOf(large.removing) });
  report('Warm status, 50,000 files', large.warm.ratio, '×', { note: secondsOf(large.warm) });
  report('Status after a commit, 50,000 files', large.moved.ratio, '×', { note: secondsOf(large.moved) });
  report('Cold status, 50,000 files', large.cold.ratio, '×', { note: secondsOf(large.cold) });
  report('Cold status, 50,000 files against 5,000', large.cold.ms / usual.cold.ms, '×', {
    limit: 13,
  });
  report('Cold status, 50,000 files, peak memory', large.memory, ' MB', { limit: 800 });
}
