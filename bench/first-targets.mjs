// How many of a project's first ten targets get a test when they are named, and how much of their gaps that closes.
//   node bench/first-targets.mjs CHECKOUT…
// Each checkout has its dependencies installed inside it, and is left as it is. KEEP=1 keeps the copies with the new tests.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { heal, run } from './timing.mjs';

const checkouts = process.argv.slice(2);
if (checkouts.length === 0) throw new Error('Usage: node bench/first-targets.mjs CHECKOUT…');

/** The lines that never run or have an untaken branch. */
const gapLines = (targets) =>
  targets.reduce((sum, each) => sum + new Set([...each.uncovered_lines, ...each.uncovered_branch_lines]).size, 0);

for (const checkout of checkouts) {
  const cwd = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'heal-first-targets-')));
  run('cp', ['-a', `${checkout}/.`, cwd]);
  fs.rmSync(path.join(cwd, '.git/heal'), { recursive: true, force: true });
  const measuredTargets = () => {
    heal(['coverage'], { cwd });
    return JSON.parse(heal(['targets', '--json'], { cwd }).stdout).targets;
  };
  const first = measuredTargets().slice(0, 10);
  if (first.length === 0) throw new Error(`${checkout} has no target.`);
  const names = first.map(({ target }) => target);
  const isNamed = ({ target }) => names.includes(target);
  const { ms, stdout } = heal(['tests', '--yes', '--json', ...names], { cwd, exits: [0, 1] });
  const results = JSON.parse(stdout).targets.filter(isNamed);
  const [before, after] = [gapLines(first), gapLines(measuredTargets().filter(isNamed))];

  for (const { target, outcome, reason } of results) console.log(`  ${target}: ${reason ?? outcome}`);
  const tested = results.filter(({ outcome }) => outcome === 'landed').length;
  const tests = results.flatMap((result) => result.tests).filter(({ landed }) => landed).length;
  const counts = `${tested} of ${names.length} targets, ${before - after} of ${before} gap lines, ${tests} tests`;
  console.log(`${path.basename(checkout)}: ${counts}, ${(ms / 1000).toFixed(0)} s`);
  if (process.env.KEEP) console.log(`kept in ${cwd}`);
  else fs.rmSync(cwd, { recursive: true });
}
