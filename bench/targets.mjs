// Usage: node bench/targets.mjs CHECKOUT
// Times `heal targets` and `heal backtest` in a clone of a full checkout, with a made-up coverage report.
import fs from 'node:fs';
import path from 'node:path';
import { heal, report, run, secondsOf, temporaryFolder, timed } from './timing.mjs';

const [checkout] = process.argv.slice(2);
if (!checkout) throw new Error('Name a checkout.');

const cwd = temporaryFolder();
run('git', ['clone', '--quiet', path.resolve(checkout), cwd]);
// A file as new as git's index must be hashed on every run, until the index is written again.
run('sleep', ['1.1']);
run('git', ['update-index', '--really-refresh', '--force-write-index'], { cwd });

/** The last five lines of every fifty never run. */
function recordOf({ path: file }) {
  const lines = fs.readFileSync(path.join(cwd, file), 'utf8').split('\n');
  const entries = lines.flatMap((text, at) => (/\w/.test(text) ? [`DA:${at + 1},${at % 50 < 45 ? 1 : 0}\n`] : []));
  return `SF:${file}\n${entries.join('')}end_of_record\n`;
}

const sources = JSON.parse(heal(['metrics', '--json'], { cwd }).stdout).files.filter(({ role }) => role === 'source');
fs.writeFileSync(path.join(cwd, 'lcov.info'), sources.map(recordOf).join(''));
const { total } = JSON.parse(heal(['targets', '--json'], { cwd }).stdout);
if (total === 0) throw new Error(`${checkout} has no target.`);

const note = (time) => `${secondsOf(time)}, ${total} targets`;
const cold = timed(5, () => heal(['targets', '--refresh'], { cwd }));
report('Cold targets', cold.ratio, '×', { limit: 100, note: note(cold) });
const all = timed(5, () => heal(['targets', '--refresh', '--all'], { cwd }));
report('Cold targets --all', all.ratio, '×', { note: note(all) });
const warm = timed(5, () => heal(['targets'], { cwd }));
report('Warm targets', warm.ratio, '×', { note: note(warm) });
report('Cold backtest', heal(['backtest'], { cwd }).ms / 1000, ' s', { limit: 60 });
