// Usage: node bench/index.mjs [--small]
// Times `status` and the nudge on generated repositories of 5,000 and, without --small, 50,000 files.
import { commitFiles, forgetIndex, generateMonorepo, sourcePath, sourceText } from './monorepo.mjs';
import { heal, peakMemory, report, timed } from './timing.mjs';

function measure(size, coldRuns) {
  const cwd = generateMonorepo(size);
  const memory = peakMemory(['status'], { cwd });
  const cold = timed(coldRuns, () => {
    forgetIndex(cwd);
    return heal(['status'], { cwd });
  });
  const warm = timed(9, () => heal(['status'], { cwd }));
  const nudge = timed(9, (turn) => {
    commitFiles(
      cwd,
      Object.fromEntries([turn, turn + 40].map((module) => [sourcePath(module), sourceText(module, 1e6 + turn)])),
    );
    const result = heal(['hook', 'commit'], { cwd });
    if (!result.stdout.includes('critical')) throw new Error(`The nudge gave no counts: ${result.stdout}`);
    return result;
  });
  return { memory, cold, warm, nudge };
}

const inMs = ({ ms }) => `${ms.toFixed(0)} ms`;

const usual = measure(5_000, 5);
report('Nudge, 5,000 files', usual.nudge.ratio, '×', { limit: 4, note: inMs(usual.nudge) });
report('Warm status', usual.warm.ratio, '×', { limit: 10, note: inMs(usual.warm) });
report('Cold status', usual.cold.ratio, '×', { limit: 90, note: inMs(usual.cold) });
report('Cold status, peak memory', usual.memory, ' MB', { limit: 300 });

if (!process.argv.includes('--small')) {
  const large = measure(50_000, 1);
  report('Nudge, 50,000 files', large.nudge.ratio, '×', { limit: 12, note: inMs(large.nudge) });
  report('Warm status, 50,000 files', large.warm.ratio, '×', { note: inMs(large.warm) });
  report('Cold status, 50,000 files against 5,000', large.cold.ms / usual.cold.ms, '×', {
    limit: 13,
    note: inMs(large.cold),
  });
  report('Cold status, 50,000 files, peak memory', large.memory, ' MB', { limit: 800 });
}
