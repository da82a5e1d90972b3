// How much of each Python module the built-in generator covers from nothing, by coverage.py's count of lines.
//   node bench/generation-python.mjs CODAMOSA/replication/test-apps PACKAGE…
// The modules are the package's rows in good_modules.csv. `python3` needs pytest, coverage and the package's
// dependencies. The checkout is left as it is. KEEP=1 keeps the drained copies.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { commitWithoutTests, drain } from './draining.mjs';
import { run } from './timing.mjs';

const [apps, ...packages] = process.argv.slice(2);
if (packages.length === 0) throw new Error('Usage: node bench/generation-python.mjs TEST_APPS PACKAGE…');
const rows = fs.readFileSync(path.join(apps, 'good_modules.csv'), 'utf8').split(/\r?\n/);

/** A failing test is an error. */
function lineCoverage(cwd, name) {
  const coverage = (...args) => run('python3', ['-m', 'coverage', ...args], { cwd });
  coverage('run', '--source', name, '-m', 'pytest', '--quiet');
  coverage('json', '-o', '.git/lines.json');
  return JSON.parse(fs.readFileSync(path.join(cwd, '.git/lines.json'), 'utf8')).files;
}

const shares = packages.flatMap((name) => {
  const cwd = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'heal-generation-')));
  fs.cpSync(path.join(apps, name), cwd, { recursive: true });
  run('git', ['init', '--quiet'], { cwd });
  commitWithoutTests(cwd, /(^|\/)tests?\//);
  const files = rows
    .filter((row) => row.startsWith(`test-apps/${name},`))
    .map((row) => `${row.split(',')[1].replaceAll('.', '/')}.py`);
  const { landed, seconds, cpu } = drain(cwd, files);
  const measured = lineCoverage(cwd, name);
  console.log(`${name}: ${landed.length} tests, ${seconds.toFixed(0)} s, ${cpu.toFixed(0)} s of CPU`);
  if (process.env.KEEP) console.log(`  kept in ${cwd}`);
  else fs.rmSync(cwd, { recursive: true });
  return files.map((file) => {
    const { covered_lines: covered, num_statements: total } = measured[file].summary;
    const share = (100 * covered) / total;
    console.log(`  ${file}: ${share.toFixed(1)}% (${covered}/${total})`);
    return share;
  });
});
console.log(`mean: ${(shares.reduce((sum, share) => sum + share) / shares.length).toFixed(1)}%`);
