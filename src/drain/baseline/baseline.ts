// The coverage at the start, and the tests that fail before any is written.
import type { FileCoverage } from '../../coverage/file-coverage.ts';
import type { Snapshot } from '../../indexer/snapshot.ts';
import { takeSnapshot } from '../../indexer/take-snapshot.ts';
import {
  BASELINE_MEND,
  type BrokenFile,
  type Shortfall,
  brokenFilesOf,
  fallOf,
  shortfallOf,
  sourcesInDoubt,
  withoutDoubts,
} from '../../runners/measurement.ts';
import { fullNameOf } from '../../runners/result.ts';
import { runSuite } from '../../runners/run.ts';
import type { Suite } from '../../runners/runner.ts';
import { installAdviceFor, probeTools } from '../../runners/runners.ts';
import { conditionsOf } from '../../runners/stored-suites.ts';
import { unbuiltNotes } from '../../runners/switches/unbuilt.ts';
import { treeStateOf } from '../../store/tree-state.ts';
import { groupBy } from '../../system/collections.ts';
import { HealError, healErrorOf } from '../../system/errors.ts';
import { someOf } from '../../system/wording.ts';
import { keyOf } from '../../verify/proof/results.ts';
import { gistOf } from '../../verify/proof/stability.ts';
import { type RunContext, type SuiteContext, note } from '../context.ts';
import { type MeasuredRun, coverageOf, measure, suiteName, timeLimitAfter } from '../copy/measuring.ts';
import type { Discovery } from '../discover/discover.ts';
import type { DrainTask } from '../task.ts';
import { type TreeConditions, currentRun, lastGoodCoverage } from './earlier-runs.ts';

export interface Baseline extends TreeConditions {
  /** Of the user's tree, with the baseline's coverage. */
  snapshot: Snapshot;
  runs: Map<Suite, MeasuredRun>;
  /** The keys of the tests that were there. */
  known: Set<string>;
  /** The sources that a broken test file may run. They count as not measured. */
  doubts: Map<string, BrokenFile>;
}

/** A suite that cannot be measured is noted, and its targets are left out. With none measured, the drain cannot run. */
export async function takeBaseline(context: SuiteContext, { wanted, unequipped }: Discovery): Promise<Baseline> {
  const { project } = context;
  const [{ fingerprint }, conditions] = await Promise.all([treeStateOf(project.repository), conditionsOf(project)]);
  const present = { fingerprint, conditions };
  const runs = new Map<Suite, MeasuredRun>();
  const problems = new Map(unequipped);
  const doubts: Baseline['doubts'] = new Map();
  for (const suite of wanted) {
    const stored = currentRun(context, suite, present);
    if (stored) {
      context.reporter.step(`Reusing the coverage of run ${stored.storedIn} (${suiteName(suite)})`);
      runs.set(suite, stored);
      continue;
    }
    const missing = project.config.tests.setup
      ? undefined
      : await probeTools(project.repository.root, suite).catch(healErrorOf);
    const run = missing ?? (await measureAfresh(await context.open(), suite, present, doubts).catch(healErrorOf));
    if (run instanceof HealError) problems.set(suite, run);
    else runs.set(suite, run);
  }
  const [first] = [...wanted, ...unequipped.keys()].flatMap((suite) => problems.get(suite) ?? []);
  if (runs.size === 0 && first) throw first;
  await enterProblems(context, problems, doubts);
  const coverage = coverageOf(runs);
  for (const file of doubts.keys()) if (!coverage.delete(file)) doubts.delete(file);
  noteDoubts(context, doubts);
  for (const text of [...runs.values()].flatMap(unbuiltNotes)) note(context, text);
  context.reporter.emit({ type: 'already_failing', tests: [...runs.values()].flatMap(failingIn) });
  const snapshot = await takeSnapshot(project, { coverage, onProgress: context.reporter.detail });
  const known = new Set([...runs.values()].flatMap(({ tests }) => tests.map(keyOf)));
  return { ...present, snapshot, runs, known, doubts };
}

/**
 * A stored run was not made in the copy, so one file that passed then is tried there before any test is written.
 * If it does not pass, the whole suite has to show that it can be measured.
 */
export async function confirmStored(context: RunContext, baseline: Baseline, chosen: DrainTask[]): Promise<void> {
  for (const [suite, own] of groupBy(chosen, (each) => each.suite)) {
    const stored = baseline.runs.get(suite);
    if (!stored?.storedIn) continue;
    const passed = stored.tests.filter(({ status }) => status === 'passed');
    const sample = passed.find(({ file }) => own.some(({ target }) => target.test_file === file)) ?? passed[0];
    if (!sample) continue;
    context.reporter.step(`Trying the suite in the copy (${suiteName(suite)})`);
    const request = { names: [sample.name], timeoutMs: timeLimitAfter(stored) };
    const run = await runSuite(
      context.bench.scratch,
      suite,
      sample.file ? { ...request, files: [sample.file] } : request,
    );
    if (run.outcome === 'passed') continue;
    const doubts: Baseline['doubts'] = new Map();
    await measureAfresh(context, suite, baseline, doubts);
    const [broken] = own.flatMap(({ target }) => doubts.get(target.file) ?? []);
    if (broken) throw heldUpBy(broken);
  }
}

/** For a drain that a broken test file leaves nothing to do. */
export function heldUpBy({ file, cause }: BrokenFile): HealError {
  return new HealError(
    'baseline_failed',
    `The tests in ${file || 'the suite'} cannot run, so heal cannot tell which lines they leave untested.\n${cause}`,
    BASELINE_MEND,
  );
}

export function sureCoverage({ doubts }: Baseline, runs: Baseline['runs']): Map<string, FileCoverage> {
  return withoutDoubts(coverageOf(runs), doubts);
}

export function failingIn({ tests, loadErrors }: MeasuredRun): { file: string; test: string }[] {
  return [
    ...loadErrors.map(({ file }) => ({ file, test: '(outside any test)' })),
    ...tests.filter(({ status }) => status === 'failed').map((test) => ({ file: test.file, test: fullNameOf(test) })),
  ];
}

/** Throws unless the run is a measurement. What it leaves open is added to `doubts`. */
async function measureAfresh(
  context: RunContext,
  suite: Suite,
  present: TreeConditions,
  doubts: Baseline['doubts'],
): Promise<MeasuredRun> {
  context.reporter.step(`Measuring the suite (${suiteName(suite)})`);
  const run = await measure(context, suite, []);
  const { coverage } = run;
  // Tests of code that is only planned cannot load, and `--tdd` makes no claim about coverage.
  if (coverage && context.request.tdd) return run;
  const shortfall = shortfallOf(run);
  if (shortfall || !coverage)
    throw failed(context, suite, shortfall ?? { what: 'gave no coverage', cause: run.output });
  const broken = brokenFilesOf(run);
  const own = await sourcesInDoubt(context.bench.scratch, suite, broken, [...coverage.keys()]);
  const lastGood = (await lastGoodCoverage(context, suite, run, present)) ?? new Map<string, FileCoverage>();
  const sure = withoutDoubts(coverage, own);
  const fall = fallOf({ ...run, coverage: sure }, lastGood);
  if (fall) throw failed(context, suite, fall, ' If the drop is intended, that command records it.');
  // No import shows how the broken files reach these.
  for (const [file, { missedLines }] of sure) {
    if (broken[0] && missedLines.length > (lastGood.get(file)?.missedLines.length ?? Infinity))
      own.set(file, broken[0]);
  }
  for (const [file, cause] of own) doubts.set(file, cause);
  return run;
}

function failed({ project }: RunContext, suite: Suite, { what, cause }: Shortfall, more = ''): HealError {
  const message = `In the scratch copy, the suite (${suiteName(suite)}) ${what}.\n${cause}`.trim();
  const mend = installAdviceFor(project.repository.root, suite, cause) ?? BASELINE_MEND.replace('.', `.${more}`);
  return new HealError('baseline_failed', message, mend);
}

/** One package's tests may run another's code. */
async function enterProblems(
  context: SuiteContext,
  problems: Map<Suite, HealError>,
  doubts: Baseline['doubts'],
): Promise<void> {
  const { suites, project } = context;
  const { root } = project.repository;
  for (const [hint, alike] of groupBy([...problems.values()], (problem) => problem.hint)) {
    note(context, [...alike.map(({ message }) => gistOf(message, 0)), hint].join(' '));
  }
  for (const [suite, { message }] of problems) {
    const broken = suites.testFilesOf(suite).map((file) => ({ file, cause: message }));
    const sources = suite.repoFiles.filter(suites.isSource);
    for (const [file, cause] of await sourcesInDoubt({ root, origin: root }, suite, broken, sources)) {
      doubts.set(file, cause);
    }
  }
}

function noteDoubts(context: SuiteContext, doubts: Baseline['doubts']): void {
  for (const [{ file, cause }, entries] of groupBy([...doubts], ([, broken]) => broken)) {
    const sources = someOf(entries.map(([source]) => source));
    note(context, `Left out ${sources}, which ${file || 'the suite'} may run. Its tests cannot: ${gistOf(cause)}`);
  }
}
