// Usage: node bench/targets.mjs CHECKOUT
// Times `heal targets` and `heal backtest` on a full clone that has a coverage report. It empties heal's cache there.
import { heal, report, timed } from './timing.mjs';

const [cwd] = process.argv.slice(2);
if (!cwd) throw new Error('Name a checkout.');

const { total } = JSON.parse(heal(['targets', '--json'], { cwd }).stdout);
if (total === 0) throw new Error(`${cwd} has no target. Does it have a coverage report?`);

const note = ({ ms }) => `${ms.toFixed(0)} ms, ${total} targets`;
const cold = timed(5, () => heal(['targets', '--refresh'], { cwd }));
report('Cold targets', cold.ratio, '×', { limit: 100, note: note(cold) });
const all = timed(5, () => heal(['targets', '--refresh', '--all'], { cwd }));
report('Cold targets --all', all.ratio, '×', { note: note(all) });
const warm = timed(5, () => heal(['targets'], { cwd }));
report('Warm targets', warm.ratio, '×', { note: note(warm) });
report('Cold backtest', heal(['backtest'], { cwd }).ms / 1000, ' s', { limit: 60 });
