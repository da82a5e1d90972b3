// No test is written in a language that the runner cannot load. Loaders are set up in too many ways to be read, so
// where no test shows that it can, the runner is given one line of that language in the copy.
import fs from 'node:fs';
import path from 'node:path';
import type { SuiteRun } from '../../runners/result.ts';
import { runSuite } from '../../runners/run.ts';
import type { RunnerName, Suite } from '../../runners/runner.ts';
import type { Target } from '../../targets/target.ts';
import type { SuiteContext } from '../context.ts';
import { suiteName } from '../copy/measuring.ts';

interface Dialect {
  name: string;
  files: RegExp;
  /** Plain JavaScript cannot parse it. */
  sample: string;
}

const DIALECTS: Dialect[] = [
  { name: 'TypeScript', files: /\.[cm]?ts$/, sample: 'const typed: number = 1;\nvoid typed;\n' },
  { name: 'JSX', files: /\.[jt]sx$/, sample: 'void (() => <br />);\n' },
];
const NOT_UNDERSTOOD = /UNKNOWN_FILE_EXTENSION|Unknown file extension|SyntaxError|Jest encountered an unexpected token/;
const MENDS: Partial<Record<RunnerName, string>> = {
  'node:test': 'Install tsx, and make `tsx --test` the test script.',
  mocha: 'Install tsx, and add `--import tsx` to mocha in the test script.',
  jasmine: 'Install tsx, and add `--require=tsx/cjs` to jasmine in the test script.',
  ava: "Install tsx, and give ava's settings the file's extension under `extensions`, and `--import=tsx` under `nodeArguments`.",
  tap: 'Install ts-node, and add `--ts --jsx` to tap in the test script.',
  jest: "Give jest a `transform` for it, such as ts-jest's, or Babel its preset.",
};
const TIME_LIMIT_MS = 60_000;

const answers = new WeakMap<Suite, Map<string, Promise<boolean>>>();

/** The cause and the mend, for a target whose language the runner cannot load. */
export async function whyUnloadable(
  context: SuiteContext,
  suite: Suite,
  baseline: SuiteRun | undefined,
  target: Target,
): Promise<string | undefined> {
  const mend = MENDS[suite.runner];
  const dialect = DIALECTS.find(({ files }) => files.test(target.file));
  if (!mend || !dialect || (baseline && isShownBy(baseline, dialect, target, context))) return undefined;
  const extension = path.posix.extname(target.file);
  const known = answers.get(suite) ?? new Map<string, Promise<boolean>>();
  answers.set(suite, known);
  if (!known.has(extension)) known.set(extension, loads(context, suite, sampleFileFor(target), dialect));
  if (await known.get(extension)) return undefined;
  return `${suiteName(suite)} cannot load ${dialect.name} here, so no test of it could run. ${mend}`;
}

/** Sources can also be run as build output, which tests in plain JavaScript and those of an agent can import. */
function isShownBy(
  { tests, coverage }: SuiteRun,
  { files }: Dialect,
  target: Target,
  { generator }: SuiteContext,
): boolean {
  if (tests.some(({ file, status }) => status === 'passed' && files.test(file))) return true;
  const isRun = [...(coverage ?? [])].some(([file, { hitLines }]) => files.test(file) && hitLines.length > 0);
  return isRun && !(generator.local && files.test(target.test_file));
}

function sampleFileFor({ file, test_file }: Target): string {
  const { dir, name } = path.posix.parse(test_file);
  return path.posix.join(dir, `heal-sample-${name}${path.posix.extname(file)}`);
}

async function loads(context: SuiteContext, suite: Suite, file: string, { sample }: Dialect): Promise<boolean> {
  const { scratch } = (await context.open()).bench;
  const absolute = path.join(scratch.root, file);
  const newFolder = fs.mkdirSync(path.dirname(absolute), { recursive: true });
  fs.writeFileSync(absolute, sample);
  try {
    const { loadErrors } = await runSuite(scratch, suite, { files: [file], timeoutMs: TIME_LIMIT_MS });
    return !loadErrors.some(({ failure }) => NOT_UNDERSTOOD.test(`${failure.errorType} ${failure.message}`));
  } finally {
    fs.rmSync(newFolder ?? absolute, { recursive: true, force: true });
  }
}
