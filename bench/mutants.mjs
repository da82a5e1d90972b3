// What a mutant costs, beside Stryker, and what it costs to judge one target.
// Usage: node bench/mutants.mjs CHECKOUT STRYKER_FOLDER
// CHECKOUT is unjs/ufo with its dependencies. STRYKER_FOLDER has @stryker-mutator/core and vitest-runner installed.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'rolldown';
import { HEAL, report, run, temporaryFolder } from './timing.mjs';

const FILE = 'src/query.ts';
const TESTS = 'test/query.test.ts';
const NEW_TESTS = `import { expect, test } from "vitest";
import { parseQuery } from "../src/query";

test("an empty key is passed over", () => {
  expect({ ...parseQuery("=&a=1") }).toEqual({ a: "1" });
});
test("a constructor key is dropped", () => {
  expect(Object.keys(parseQuery("constructor=1&a=2"))).toEqual(["a"]);
});
test("a third value joins the list", () => {
  expect(parseQuery("a=1&a=2&a=3").a).toEqual(["1", "2", "3"]);
});
test("a pair is parsed", () => {
  expect(parseQuery("a=1").a).toBe("1");
});
test("a key is never a banana", () => {
  expect(parseQuery("a=1&b=2").a).not.toBe("banana");
});
`;

/** Adopts every orphan, so that the time of a worker which was killed is counted too. Linux only. */
const ACCOUNTANT = `import ctypes, os, resource, subprocess, sys
ctypes.CDLL(None).prctl(36, 1)
status = subprocess.call(sys.argv[1:])
try:
    while True: os.wait()
except ChildProcessError:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime)
sys.exit(status)`;

function cpu(args, options) {
  const lines = run('python3', ['-c', ACCOUNTANT, process.execPath, ...args], options)
    .stdout.trim()
    .split('\n');
  return { seconds: Number(lines.pop()), stdout: lines.join('\n') };
}

const [checkout, stryker] = process.argv.slice(2).map((folder) => path.resolve(folder));
const cwd = path.join(temporaryFolder(), 'ufo');
run('cp', ['-a', checkout, cwd]);

/** Every mutant of the file against the tests of its own test file, with none of the proof's early stops. */
async function healMutants() {
  const driver = path.join(path.dirname(HEAL), 'bench-every-mutant.cjs');
  process.on('exit', () => fs.rmSync(driver, { force: true }));
  const input = path.join(import.meta.dirname, 'every-mutant.mjs');
  await build({
    input,
    platform: 'node',
    external: [/^tree-sitter/, 'isomorphic-git', 'yaml'],
    output: { file: driver, format: 'cjs', codeSplitting: false },
  });
  const { seconds, stdout } = cpu([driver, FILE, TESTS], { cwd });
  return { seconds, ...JSON.parse(stdout) };
}

function strykerMutants() {
  const folder = path.join(stryker, 'node_modules/@stryker-mutator');
  const plugins = [pathToFileURL(path.join(folder, 'vitest-runner/dist/src/index.js')).href];
  const settings = {
    testRunner: 'vitest',
    plugins,
    mutate: [FILE],
    testFiles: [TESTS],
    reporters: ['json'],
    concurrency: 1,
    tsconfigFile: 'none',
  };
  fs.writeFileSync(path.join(cwd, 'stryker.conf.json'), JSON.stringify(settings));
  const { seconds } = cpu([path.join(folder, 'core/bin/stryker.js'), 'run'], { cwd });
  const { mutants } = JSON.parse(fs.readFileSync(path.join(cwd, 'reports/mutation/mutation.json'), 'utf8')).files[FILE];
  const count = (pattern) => mutants.filter(({ status }) => pattern.test(status)).length;
  return { seconds, mutants: mutants.length, noticed: count(/Killed|Timeout/) };
}

const each = ({ seconds, mutants }) => (1000 * seconds) / mutants;
const noteOf = ({ seconds, mutants, noticed }) =>
  `${mutants} mutants, ${noticed} noticed, ${seconds.toFixed(1)} s in all`;
const ours = await healMutants();
fs.writeFileSync(path.join(cwd, 'test/judged.test.ts'), NEW_TESTS);
const judged = cpu([HEAL, 'prove', 'test/judged.test.ts', '--json'], { cwd, exits: [0, 1] });
const verdicts = JSON.parse(judged.stdout).tests.map(({ verdict, reason }) => reason ?? verdict);
report('judging five new tests, CPU', judged.seconds, ' s', { limit: 30, note: verdicts.join(', ') });
fs.rmSync(path.join(cwd, 'test/judged.test.ts'));
const theirs = strykerMutants();
report('a mutant in Stryker, CPU', each(theirs), ' ms', { note: noteOf(theirs) });
report('a mutant in heal, CPU', each(ours), ' ms', { limit: Math.round(each(theirs)), note: noteOf(ours) });
