import path from 'node:path';
import { readTextIfPresent } from '../system/files.ts';
import { onExit } from '../system/on-exit.ts';
import { compareText } from '../system/paths.ts';
import type { runProcess } from '../system/process.ts';
import { createTemporaryFolder } from '../system/temporary-folder.ts';
import { withRefusal } from './confinement/refusal.ts';
import type { Way } from './confinement/way.ts';
import { eventsFileIn } from './events.ts';
import { describeFailure, failedAttemptIn } from './failures.ts';
import { endOfOutput } from './output.ts';
import type { LoadError, SuiteRun, TestLines, TestResult } from './result.ts';
import type { Job, JobResult, RunRequest, Suite, Tree } from './runner.ts';
import { RUNNERS } from './runners.ts';
import { asMounted, launcherFor, repoPathIn } from './tree.ts';

const DEFAULT_LIMIT_MS = 60 * 60_000;
/** go and cargo report on stdout, so it must be kept whole. */
const OUTPUT_LIMIT = 100_000_000;

/** Runs a package's tests in a tree. Throws a HealError only when the runner or its coverage tool is missing. */
export async function runSuite(
  tree: Tree,
  suite: Suite,
  request: RunRequest = {},
  launch = launcherFor(tree, request.purpose ?? 'test'),
): Promise<SuiteRun> {
  if (request.files?.length === 0) return { outcome: 'no_tests', tests: [], loadErrors: [], output: '' };
  const { sandbox } = tree;
  if (!sandbox) return runOnce(tree, suite, request, launch);
  return sandbox.terms.turns.take(async () => {
    sandbox.takeRefusals();
    const run = await runOnce(asMounted(tree), suite, request, launch);
    const refusals = sandbox.takeRefusals();
    return request.purpose === 'mutant' ? run : withRefusals(run, sandbox.terms.means, refusals);
  });
}

function withRefusals(run: SuiteRun, way: Way, refusals: string[]): SuiteRun {
  const isAlone = run.tests.filter(({ status }) => status !== 'skipped').length === 1;
  for (const each of [...run.tests, ...run.loadErrors]) {
    if (each.failure) each.failure = withRefusal(each.failure, way, refusals, isAlone);
  }
  return refusals.length > 0 ? { ...run, refusals } : run;
}

async function runOnce(tree: Tree, suite: Suite, request: RunRequest, launch: typeof runProcess): Promise<SuiteRun> {
  const work = createTemporaryFolder(tree.origin, tree.cache);
  const cwd = path.join(tree.root, suite.folder);
  let deadline = Date.now() + (request.timeoutMs ?? DEFAULT_LIMIT_MS);
  const job: Job = {
    tree,
    suite,
    request,
    cwd,
    files: request.files?.map((file) => path.join(tree.root, file)),
    workFolder: work.path,
    extend: (ms) => void (deadline += ms),
    exec: (program, args, env, folder = cwd) =>
      launch(program, args, {
        cwd: folder,
        env: { ...env, ...suite.env, ...request.env },
        timeoutMs: Math.max(1, deadline - Date.now()),
        outputLimit: OUTPUT_LIMIT,
      }),
  };
  const ticker = request.onProgress && setInterval(() => request.onProgress?.(testsFinished(work.path)), 1000);
  const withdraw = onExit(() => clearInterval(ticker));
  try {
    return toSuiteRun(job, await RUNNERS[suite.runner].run(job));
  } finally {
    clearInterval(ticker);
    withdraw();
    work.remove();
  }
}

function testsFinished(workFolder: string): number {
  return readTextIfPresent(eventsFileIn(workFolder))?.match(/^\{"kind": ?"test"/gm)?.length ?? 0;
}

/** Gives the events repository paths and categories, and keeps only the tests that were asked for. */
function toSuiteRun(job: Job, { events, process, coverage, excludes, hints, unbuilt }: JobResult): SuiteRun {
  const repoPathOf = (file: string): string => (file && repoPathIn(job.tree, path.resolve(job.cwd, file))) ?? '';
  const all: TestResult[] = [];
  const loadErrors: LoadError[] = [];
  const linesByTest: TestLines[] = [];
  for (const event of events) {
    if (event.kind === 'lines') {
      const lines = new Map(Object.entries(event.lines).map(([file, hit]) => [repoPathOf(file), hit]));
      linesByTest.push({ file: repoPathOf(event.file), name: event.name, suite: event.suite, lines });
    } else if (event.kind === 'load_error') {
      const file = repoPathOf(event.file);
      loadErrors.push({ file, failure: describeFailure(job, file, event.error, true) });
    } else if (event.kind === 'test') {
      const { name, suite, status, line, error } = event;
      const file = repoPathOf(event.file);
      const failure = status === 'failed' && describeFailure(job, file, error ?? { message: 'failed' }, false);
      all.push({
        file,
        ...(line ? { line } : {}),
        name,
        suite,
        status,
        ...(failure ? { failure } : {}),
        ...failedAttemptIn(job, file, event),
      });
    }
  }
  const tests = all.filter((test) => isRequested(job.request, test)).sort((a, b) => compareText(a.file, b.file));
  const finished = events.some(({ kind }) => kind === 'end');
  const outcome = process.timedOut ? 'timed_out' : outcomeOf(tests, loadErrors, finished);
  return {
    outcome,
    tests,
    loadErrors,
    output: endOfOutput(process),
    coverage,
    excludes,
    ...(hints && { hints }),
    unbuilt,
    ...(linesByTest.length > 0 && { linesByTest }),
  };
}

function isRequested({ files, names }: RunRequest, { file, name, suite }: TestResult): boolean {
  const isNamed = !names || [...suite, name, name.replace(/\[.*\]$/s, '')].some((part) => names.includes(part));
  return isNamed && (!files || file === '' || files.includes(file));
}

function outcomeOf(tests: TestResult[], loadErrors: LoadError[], finished: boolean): SuiteRun['outcome'] {
  if (loadErrors.length > 0 || tests.some(({ status }) => status === 'failed')) return 'failed';
  if (!finished) return 'no_results';
  return tests.some(({ status }) => status === 'passed') ? 'passed' : 'no_tests';
}
