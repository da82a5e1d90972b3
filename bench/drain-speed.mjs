// `heal tests --yes` beside another build of heal, with and without a current coverage run.
//   node bench/drain-speed.mjs OTHER/dist/heal.cjs CHECKOUT…
// Each checkout has its dependencies installed, and is left as it is. TIMES=3 sets the runs of each.
import fs from 'node:fs';
import path from 'node:path';
import { median } from 'simple-statistics';
import { drain } from './draining.mjs';
import { HEAL, report, run, temporaryFolder } from './timing.mjs';

const TIMES = Number(process.env.TIMES ?? 3);
const LIMIT_PERCENT = 66.7;

const [other, ...checkouts] = process.argv.slice(2).map((each) => path.resolve(each));
if (checkouts.length === 0) throw new Error('Usage: node bench/drain-speed.mjs OTHER/dist/heal.cjs CHECKOUT…');

/** In a new copy, so that no run finds another's caches. */
function drainOnce(checkout, binary, isMeasured) {
  const cwd = temporaryFolder();
  run('cp', ['-a', `${checkout}/.`, cwd]);
  fs.rmSync(path.join(cwd, '.git/heal'), { recursive: true, force: true });
  if (isMeasured) run(process.execPath, [binary, 'coverage'], { cwd });
  const { seconds, landed } = drain(cwd, [], binary);
  fs.rmSync(cwd, { recursive: true, force: true });
  const proved = landed.filter(({ card, reason }) => card && !reason).length;
  if (proved === 0) throw new Error(`${binary} landed no proved test in ${checkout}.`);
  return { seconds, proved };
}

function mediansOf(runs) {
  const [seconds, proved] = ['seconds', 'proved'].map((key) => median(runs.map((one) => one[key])));
  return { seconds, text: `${seconds.toFixed(1)} s (${proved} tests)` };
}

for (const checkout of checkouts) {
  for (const isMeasured of [false, true]) {
    const turns = Array.from({ length: TIMES }, () =>
      [other, HEAL].map((each) => drainOnce(checkout, each, isMeasured)),
    );
    const [theirs, ours] = [0, 1].map((side) => mediansOf(turns.map((turn) => turn[side])));
    const name = `${path.basename(checkout)}${isMeasured ? ', after heal coverage' : ''}`;
    const note = `${ours.text} against ${theirs.text}`;
    report(name, (100 * ours.seconds) / theirs.seconds, '%', { limit: LIMIT_PERCENT, note });
  }
}
