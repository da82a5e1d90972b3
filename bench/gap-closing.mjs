// The share of the uncovered lines that a drain closes in the five top-ranked files, with the project's tests in place.
//   node bench/gap-closing.mjs CHECKOUT [FILE…]
// Named files take the place of those five. The checkout is left as it is. KEEP=1 keeps the drained copy.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { drain } from './draining.mjs';
import { heal, run } from './timing.mjs';

const FILES = 5;
const BAR = 40;

const [checkout, ...named] = process.argv.slice(2);
if (!checkout) throw new Error('Usage: node bench/gap-closing.mjs CHECKOUT [FILE…]');
const cwd = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'heal-gaps-')));
run('git', ['clone', '--quiet', path.resolve(checkout), cwd]);

/** Runs the whole suite afresh, and counts from its report. */
function measureGaps() {
  heal(['coverage'], { cwd });
  const records = fs.readFileSync(path.join(cwd, 'coverage/lcov.info'), 'utf8').split('end_of_record');
  return new Map(records.map((text) => [/^SF:(.*)/m.exec(text)?.[1], text.match(/^DA:\d+,0\b/gm)?.length ?? 0]));
}

function topFiles() {
  const { targets } = JSON.parse(heal(['targets', '--all', '--json'], { cwd }).stdout);
  return [...new Set(targets.map(({ file }) => file))].slice(0, FILES);
}

const before = measureGaps();
const files = named.length > 0 ? named : topFiles();
const { seconds, cpu, landed } = drain(cwd, [
  '--top',
  '1000',
  ...(process.env.JOBS ? ['--jobs', process.env.JOBS] : []),
  ...files,
]);
const after = measureGaps();

for (const file of files) console.log(`${file}: ${before.get(file)} uncovered lines, then ${after.get(file)}`);
const [was, is] = [before, after].map((gaps) => files.reduce((sum, file) => sum + gaps.get(file), 0));
const share = (100 * (was - is)) / was;
const time = `${seconds.toFixed(0)} s, ${cpu.toFixed(0)} s of CPU`;
console.log(`closed: ${share.toFixed(1)}% (${was - is}/${was}), ${landed.length} tests, ${time}`);
if (process.env.KEEP) console.log(`kept in ${cwd}`);
else fs.rmSync(cwd, { recursive: true });
if (!(share >= BAR)) process.exitCode = 1;
