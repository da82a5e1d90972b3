// No test is written in a language that the runner cannot load. Loaders are set up in too many ways to be read, so
// where no test shows that it can, the runner is given one line of that language in the copy.
import fs from 'node:fs';
import path from 'node:path';
import type { SourceDialect } from '../../languages/authoring/rules.ts';
import { languageOf } from '../../languages/table.ts';
import type { SuiteRun } from '../../runners/result.ts';
import { runSuite } from '../../runners/run.ts';
import type { Suite } from '../../runners/runner.ts';
import { RUNNERS } from '../../runners/runners.ts';
import { memoizeWeakly } from '../../system/collections.ts';
import type { Target } from '../../targets/target.ts';
import type { SuiteContext } from '../context.ts';
import { suiteName } from '../copy/measuring.ts';

const TIME_LIMIT_MS = 60_000;

const answers = memoizeWeakly<Suite, Map<string, Promise<boolean>>>(() => new Map());

/** The cause and the mend, for a target whose language the runner cannot load. */
export async function whyUnloadable(
  context: SuiteContext,
  suite: Suite,
  baseline: SuiteRun | undefined,
  target: Target,
): Promise<string | undefined> {
  const mend = RUNNERS[suite.runner].loaderAdvice;
  const dialect = (await languageOf(target.file)?.authoring())?.dialects?.find(({ files }) => files.test(target.file));
  if (!mend || !dialect || (baseline && isShownBy(baseline, dialect, target, context))) return undefined;
  const extension = path.posix.extname(target.file);
  const known = answers(suite);
  if (!known.has(extension)) known.set(extension, loads(context, suite, sampleFileFor(target), dialect));
  if (await known.get(extension)) return undefined;
  return `${suiteName(suite)} cannot load ${dialect.name} here, so no test of it could run. ${mend}`;
}

/** Sources can also be run as build output, which tests in plain JavaScript and those of an agent can import. */
function isShownBy(
  { tests, coverage }: SuiteRun,
  { files }: SourceDialect,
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

async function loads(
  context: SuiteContext,
  suite: Suite,
  file: string,
  { sample, refusal }: SourceDialect,
): Promise<boolean> {
  const { scratch } = (await context.open()).bench;
  const absolute = path.join(scratch.root, file);
  const newFolder = fs.mkdirSync(path.dirname(absolute), { recursive: true });
  fs.writeFileSync(absolute, sample);
  try {
    const { loadErrors } = await runSuite(scratch, suite, { files: [file], timeoutMs: TIME_LIMIT_MS });
    return !loadErrors.some(({ failure }) => refusal.test(`${failure.errorType} ${failure.message}`));
  } finally {
    fs.rmSync(newFolder ?? absolute, { recursive: true, force: true });
  }
}
