// What a mutant costs in `heal mutate` and in a peer, on the same files, and whether heal's verdicts are the plain suite's.
// Usage: node bench/mutants.mjs PEER CHECKOUT PLACE [--sample N] [--only FILE]…
//   stryker        unjs/ufo with its dependencies    a folder with @stryker-mutator/core and vitest-runner installed
//   mutmut         python-humanize/humanize          a virtual environment with mutmut and the tests' dependencies
//   cargo-mutants  dtolnay/semver                    the cargo-mutants binary
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { deniedVerdicts } from './plain-verdicts.mjs';
import { HEAL, copyOf, cpu, report } from './timing.mjs';

const options = { sample: { type: 'string', default: '100' }, only: { type: 'string', multiple: true, default: [] } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const [name, checkout, place] = [positionals[0], ...positionals.slice(1).map((each) => path.resolve(each))];
const readJson = (...segments) => JSON.parse(fs.readFileSync(path.join(...segments), 'utf8'));

const PEERS = {
  stryker: {
    most: 1 / 3,
    suite: [process.execPath, 'node_modules/vitest/vitest.mjs', 'run', '--bail=1'],
    run(cwd) {
      const folder = path.join(place, 'node_modules/@stryker-mutator');
      const plugins = [pathToFileURL(fs.realpathSync(path.join(folder, 'vitest-runner/dist/src/index.js'))).href];
      const mutate = values.only.length > 0 ? values.only : ['src/**/*.ts'];
      const settings = {
        testRunner: 'vitest',
        plugins,
        mutate,
        reporters: ['json'],
        concurrency: 1,
        tsconfigFile: 'none',
      };
      fs.writeFileSync(path.join(cwd, 'stryker.conf.json'), JSON.stringify(settings));
      const { seconds } = cpu(process.execPath, [path.join(folder, 'core/bin/stryker.js'), 'run'], { cwd });
      const { files } = readJson(cwd, 'reports/mutation/mutation.json');
      return { seconds, mutants: Object.values(files).flatMap(({ mutants }) => mutants).length };
    },
  },
  mutmut: {
    most: 1 / 2,
    // The suite's timing loops would be most of what either tool is charged with.
    env: {
      PYTEST_ADDOPTS: '--benchmark-disable',
      PYTHONDONTWRITEBYTECODE: '',
      // The environment's own humanize is the checkout, and not its copy.
      PYTHONPATH: 'src',
      VIRTUAL_ENV: place,
      PATH: `${place}/bin${path.delimiter}${process.env.PATH}`,
    },
    suite: ['python', '-B', '-m', 'pytest', '-x', '-p', 'no:cacheprovider'],
    run(cwd, env) {
      // mutmut runs the suite twice in one process, and this test changes its own parameters.
      const test = path.join(cwd, 'tests/test_filesize.py');
      fs.writeFileSync(
        test,
        fs.readFileSync(test, 'utf8').replace(/^ {4}# Retest with negative input$/m, '    test_args = list(test_args)'),
      );
      fs.writeFileSync(path.join(cwd, 'setup.cfg'), '[mutmut]\npaths_to_mutate=src/humanize\n');
      const { seconds } = cpu('mutmut', ['run', '--max-children', '1'], { cwd, env });
      const folder = path.join(cwd, 'mutants/src/humanize');
      const records = fs.readdirSync(folder).filter((file) => file.endsWith('.meta'));
      return {
        seconds,
        mutants: records.flatMap((file) => Object.keys(readJson(folder, file).exit_code_by_key)).length,
      };
    },
  },
  'cargo-mutants': {
    most: 1 / 2,
    env: { RUST_BACKTRACE: '0' },
    suite: ['cargo', 'test', '--offline'],
    run(cwd, env) {
      const args = ['mutants', '--in-place', ...values.only.flatMap((file) => ['--file', file])];
      const { seconds } = cpu(place, args, { cwd, env, exits: [0, 2, 3] });
      return { seconds, mutants: readJson(cwd, 'mutants.out/outcomes.json').total_mutants };
    },
  },
};
const peer = PEERS[name];

/** An even spread of the mutants, each written into the file, with the project's own command for a judge. */
function disagreementsIn(cwd, mutants) {
  const count = Math.min(Number(values.sample), mutants.length);
  const sample = Array.from({ length: count }, (_, at) => mutants[Math.floor((at * mutants.length) / count)]);
  const options = { cwd, env: { ...process.env, ...peer.env }, stdio: 'ignore' };
  // A first build may outlast the limit below, which would count as a failure.
  if (spawnSync(peer.suite[0], peer.suite.slice(1), options).status !== 0) throw new Error('The plain suite fails.');
  return deniedVerdicts(
    cwd,
    sample,
    () => spawnSync('timeout', ['-s', 'KILL', '60', ...peer.suite], options).status !== 0,
  );
}

const cwd = copyOf(checkout);
const mutate = () =>
  cpu(process.execPath, [HEAL, 'mutate', ...values.only, '--jobs', '1', '--json'], { cwd, env: peer.env });
const [first, second] = [mutate(), mutate()];
const { mutants, score } = JSON.parse(first.stdout);
const ours = { seconds: first.seconds, mutants: mutants.length };
const theirs = peer.run(copyOf(checkout), peer.env);
const each = ({ seconds, mutants: count }) => (1000 * seconds) / count;
const noteOf = ({ seconds, mutants: count }) => `${count} mutants in ${seconds.toFixed(0)} s`;
report(`a mutant in ${name}, CPU`, each(theirs), ' ms', { note: noteOf(theirs) });
report('a mutant in heal, CPU', each(ours), ' ms', {
  limit: Math.round(peer.most * each(theirs)),
  note: `${noteOf(ours)}, score ${score}`,
});
report(`heal, of ${name}'s time for a mutant`, (100 * each(ours)) / each(theirs), '%');
report('a second run, of the first', (100 * second.seconds) / first.seconds, '%', {
  limit: 5,
  note: `${second.seconds.toFixed(1)} s`,
});
const disagreements = disagreementsIn(cwd, mutants);
report(`verdicts of ${values.sample} that the plain suite denies`, disagreements.length, '', {
  limit: 0,
  note: disagreements.join('; '),
});
