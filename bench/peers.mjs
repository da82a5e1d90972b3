// Usage: node bench/peers.mjs CHECKOUT [--rust-heal BINARY] [--fallow BINARY] [--runs N]
// Times heal beside its peers, each in a clone of its own, and set to do the same job as nearly as it can.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { commitFiles, forgetIndex } from './monorepo.mjs';
import { heal, inSeconds, report, run, temporaryFolder, timed } from './timing.mjs';

const options = { 'rust-heal': { type: 'string' }, fallow: { type: 'string' }, runs: { type: 'string', default: '3' } };
const { values, positionals } = parseArgs({ allowPositionals: true, options });
const runs = Number(values.runs);

/** Its test family is off by default, and heal has none of the three metrics that are turned off here. */
const RUST_SETTINGS = `[metrics]
disabled = ["cognitive", "duplication", "lcom"]
[features.test]
enabled = true
[features.test.coverage]
enabled = true
`;

function clone() {
  const cwd = temporaryFolder();
  run('git', ['clone', '--quiet', path.resolve(positionals[0]), cwd]);
  // A file as new as git's index must be hashed on every run, until the index is written again.
  run('sleep', ['1.1']);
  run('git', ['update-index', '--really-refresh', '--force-write-index'], { cwd });
  return cwd;
}

const cwd = clone();
const sources = JSON.parse(heal(['metrics', '--json'], { cwd }).stdout).files.filter(({ role }) => role === 'source');
const busiest = sources.sort((a, b) => b.commits - a.commits)[0].path;

/** Each run follows a new commit to the busiest source. */
function afterCommits(times, folder, work) {
  return timed(times, (turn) => {
    commitFiles(folder, { [busiest]: `${fs.readFileSync(path.join(folder, busiest), 'utf8')}\n// ${turn}\n` });
    return work();
  });
}

function compare(name, ours, theirs) {
  report(name, theirs.ms / ours.ms, '×', {
    note: `heal ${inSeconds(ours.ms)}, the peer ${inSeconds(theirs.ms)}`,
  });
}

const cold = timed(runs, () => (forgetIndex(cwd), heal(['status'], { cwd })));
const warm = timed(9, () => heal(['status'], { cwd }));
const moved = afterCommits(runs, cwd, () => heal(['status'], { cwd }));
const nudge = afterCommits(9, cwd, () => heal(['hook', 'commit'], { cwd }));
console.log("The peer's time over heal's: above 1, heal is faster.");

if (values['rust-heal']) {
  const own = clone();
  const peer = (...args) => run(path.resolve(values['rust-heal']), args, { cwd: own });
  fs.mkdirSync(path.join(own, '.heal'));
  fs.writeFileSync(path.join(own, '.heal/config.toml'), RUST_SETTINGS);
  peer('init');
  const theirCold = timed(runs, () => {
    fs.rmSync(path.join(own, '.heal/cache'), { recursive: true, force: true });
    return peer('status', '--refresh');
  });
  compare('Cold status, beside the Rust heal', cold, theirCold);
  compare(
    'Nudge, beside the Rust heal',
    nudge,
    afterCommits(runs, own, () => peer('hook', 'commit')),
  );
}

if (values.fallow) {
  const own = clone();
  const headTime = Number(run('git', ['log', '-1', '--format=%ct'], { cwd: own }).stdout);
  const since = new Date((headTime - 90 * 86_400) * 1000).toISOString().slice(0, 10);
  const args = ['health', '--hotspots', '--since', since];
  const peer = (...more) => run(path.resolve(values.fallow), [...args, ...more], { cwd: own, exits: [0, 1] });
  compare(
    'Cold status, beside fallow with no cache',
    cold,
    timed(runs, () => peer('--no-cache')),
  );
  peer();
  compare(
    'Warm status, beside fallow with its cache',
    warm,
    timed(runs, () => peer()),
  );
  compare(
    'Status after a commit, beside fallow',
    moved,
    afterCommits(runs, own, () => peer()),
  );
}
