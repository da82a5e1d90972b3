// How much of a package the built-in generator covers from nothing, by Istanbul's count of statements.
//   node bench/generation.mjs FOLDER_WITH_NYC CHECKOUT…
// Each checkout has its dependencies installed, and is left as it is. KEEP=1 keeps the drained copies.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { commitWithoutTests, drain } from './draining.mjs';
import { run } from './timing.mjs';

const TESTS = /(^|\/)(tests?|spec|__tests__)(\/|\.\w+$)|\.(test|spec)\.\w+$/;
const NOT_THE_PRODUCT = /(^|\/)(\.|examples?\/|scripts\/|bench\w*\/|docs?\/|dist\/)|\.(min|config|d)\.\w+$/;
const COUNTERS = '__benchCoverage';

const [tools, ...checkouts] = process.argv.slice(2).map((folder) => path.resolve(folder));
if (checkouts.length === 0) throw new Error('Usage: node bench/generation.mjs FOLDER_WITH_NYC CHECKOUT…');
const { createInstrumenter } = createRequire(path.join(tools, 'package.json'))('istanbul-lib-instrument');

/** A clone with its tests removed, and the paths of its sources. */
function prepare(checkout, cwd) {
  run('git', ['clone', '--quiet', checkout, '.'], { cwd });
  const modules = path.join(checkout, 'node_modules');
  if (fs.existsSync(modules))
    fs.cpSync(modules, path.join(cwd, 'node_modules'), { recursive: true, verbatimSymlinks: true });
  fs.appendFileSync(path.join(cwd, '.git/info/exclude'), 'node_modules\n');
  return commitWithoutTests(cwd, TESTS).filter((file) => /\.[cm]?[jt]s$/.test(file) && !NOT_THE_PRODUCT.test(file));
}

/** Every source is instrumented in place, so one that no test loads counts too. A failing test is an error. */
function statementCoverage(cwd, sources, { landed, runner }) {
  const hits = new Map();
  const originals = sources.map((file) => [path.join(cwd, file), fs.readFileSync(path.join(cwd, file), 'utf8')]);
  for (const [file, text] of originals) {
    const esModules = /^(import|export)\b/m.test(text);
    const instrumenter = createInstrumenter({ esModules, coverageVariable: COUNTERS, parserPlugins: ['typescript'] });
    fs.writeFileSync(file, `// @ts-nocheck\n${instrumenter.instrumentSync(text, file)}`);
    for (const id of Object.keys(instrumenter.lastFileCoverage().s)) hits.set(`${file} ${id}`, false);
  }
  const dumps = fs.mkdtempSync(path.join(cwd, '.git/counters-'));
  const preload = `${dumps}.cjs`;
  const dump = `require('fs').writeFileSync(${JSON.stringify(dumps)} + '/' + process.pid, JSON.stringify(globalThis.${COUNTERS} ?? {}))`;
  fs.writeFileSync(preload, `process.on('exit', () => ${dump});`);
  const files = [...new Set(landed.map(({ file }) => file))];
  // A test script may also lint the sources, which are instrumented now.
  const direct = {
    'node:test': [process.execPath, '--test', ...files],
    tap: ['npx', 'tap', '--no-coverage', ...files],
  };
  const [command, ...args] = direct[runner] ?? ['npm', 'test'];
  run(command, args, { cwd, env: { NODE_OPTIONS: `--require ${JSON.stringify(preload)}` } });
  for (const name of fs.readdirSync(dumps)) {
    for (const [file, { s }] of Object.entries(JSON.parse(fs.readFileSync(path.join(dumps, name), 'utf8')))) {
      for (const [id, count] of Object.entries(s)) if (count > 0) hits.set(`${file} ${id}`, true);
    }
  }
  for (const [file, text] of originals) fs.writeFileSync(file, text);
  return { covered: [...hits.values()].filter(Boolean).length, total: hits.size };
}

const shares = checkouts.map((checkout) => {
  const cwd = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'heal-generation-')));
  const sources = prepare(checkout, cwd);
  const result = drain(cwd);
  const { covered, total } = statementCoverage(cwd, sources, result);
  const share = (100 * covered) / total;
  const time = `${result.seconds.toFixed(0)} s, ${result.cpu.toFixed(0)} s of CPU`;
  console.log(
    `${path.basename(checkout)}: ${share.toFixed(1)}% (${covered}/${total}), ${result.landed.length} tests, ${time}`,
  );
  if (process.env.KEEP) console.log(`  kept in ${cwd}`);
  else fs.rmSync(cwd, { recursive: true });
  return share;
});
console.log(`mean: ${(shares.reduce((sum, share) => sum + share) / shares.length).toFixed(1)}%`);
