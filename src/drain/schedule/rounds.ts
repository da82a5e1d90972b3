// From the chosen targets to tests that are fit to land. `--until-branch-coverage` goes round up to three times.
import type { FileCoverage } from '../../coverage/file-coverage.ts';
import type { Suite } from '../../runners/runner.ts';
import { CANCELLED, cancellable } from '../../system/cancellation.ts';
import { sumBy } from '../../system/collections.ts';
import { HealError } from '../../system/errors.ts';
import { gapsIn } from '../../targets/gaps.ts';
import { linesOf } from '../../targets/target.ts';
import { holds } from '../../verify/mutants/source.ts';
import { type AttemptLog, type AttemptResult, type KeptRun, ended, taskOf } from '../attempt.ts';
import type { Baseline } from '../baseline/baseline.ts';
import { type CheckedTests, check } from '../check/check.ts';
import type { DrainPlan } from '../choose/choose.ts';
import { patienceWith, wasCutShort } from '../choose/patience.ts';
import { type RunContext, attach, note } from '../context.ts';
import { Benches } from '../copy/benches.ts';
import { coverageOf } from '../copy/measuring.ts';
import type { Workbench } from '../copy/workbench.ts';
import { patchOf } from '../proposals/patch.ts';
import { NOTHING, type Proposal } from '../proposals/proposal.ts';
import { type Batch, type DrainTask, NOT_FINISHED, isOpen } from '../task.ts';
import { checkRed } from '../tdd/check-red.ts';
import { cutoffFor } from './cutoff.ts';
import { type Work, reporterOfJob, workThrough } from './lanes.ts';
import { serve, serveRed } from './serve.ts';

const MOST_ROUNDS = 3;

export interface RoundsResult {
  /** The plan's open tasks, and the stand-ins that were drawn on the way. */
  tasks: DrainTask[];
  checked: CheckedTests;
  /** The copy of the last check. */
  bench: Workbench;
}

export async function goRounds(context: RunContext, baseline: Baseline, plan: DrainPlan): Promise<RoundsResult> {
  const { request, reporter, timeBudget } = context;
  const stages = request.tdd ? { serve: serveRed, check: checkRed } : { serve, check };
  const tasks = plan.tasks.filter(isOpen);
  const benches = new Benches(context.project, context.bench);
  const msOf = (suite: Suite): number => baseline.runs.get(suite)?.milliseconds ?? 0;
  const cutoff = cutoffFor(
    timeBudget,
    sumBy([...new Set(tasks.map(({ suite }) => suite))], msOf),
    context.bench.openingMs,
  );
  const keptRuns: KeptRun[] = [];
  const broken: HealError[] = [];
  const endIfBroken = (error: unknown): AttemptResult => {
    if (!(error instanceof HealError && error.code === 'scratch_broken') || cutoff.signal?.aborted) throw error;
    broken.push(error);
    return ended({ reason: 'scratch_broken', detail: `${error.message} ${error.hint}` });
  };
  const work: Work = {
    context,
    signal: cutoff.signal,
    async attempt(job, batch, base) {
      const log: AttemptLog = { tests: [], repairs: [], runs: 0 };
      const attempt = { ...context, reporter: reporterOfJob(reporter), baseline, batch, base, keptRuns, tasks, log };
      const result = await cancellable(cutoff.signal, async () =>
        stages.serve({ ...attempt, bench: await benches.for(job) }).catch(endIfBroken),
      );
      if (result === CANCELLED) {
        benches.discard(job);
        for (const task of batch) task.stop = NOT_FINISHED;
        reporter.emit({ type: 'out_of_time' });
        return result;
      }
      addAttempt(batch, log, result);
      if (result.kept.tests.length > 0) cutoff.protect();
      return result.kept;
    },
    wasCutShort: ({ tests, suite, named }) => wasCutShort(tests, msOf(suite), patienceWith(context.generator, named)),
    async replace(...ending) {
      const next = (await plan.standIns?.replace(...ending)) ?? [];
      for (const target of next) reporter.emit({ type: 'stand_in', target });
      tasks.push(...next);
      return next;
    },
  };
  let { bench } = context;
  let checked: CheckedTests = { proposal: NOTHING, runs: baseline.runs };
  let open = [...tasks];
  for (let round = 1; round <= MOST_ROUNDS && open.length > 0; round++) {
    const earlier = checked.proposal;
    const kept = await workThrough(work, open, earlier);
    if (kept === earlier) break;
    const latest = await cancellable(timeBudget.signal, async () => {
      const [own, spare] = await benches.forCheck();
      bench = own;
      return stages.check({ ...context, bench }, baseline, tasks, kept, spare);
    });
    if (latest === CANCELLED) {
      await setUncheckedAside({ ...context, bench }, tasks, kept);
      break;
    }
    checked = latest;
    const reached = coverageOf(latest.runs);
    open = tasks.filter(
      (each) => countIn(latest.proposal, each) > countIn(earlier, each) && fallsShort(context, each, reached),
    );
    for (const task of open) aimAtWhatIsLeft(task, reached.get(task.target.file));
  }
  // Where other targets were proved, the copy works for them, and their tests are not thrown away.
  if (broken[0] && checked.proposal.tests.length === 0) throw broken[0];
  const coverage = coverageOf(checked.runs);
  for (const { target } of tasks.filter((each) => isOpen(each) && fallsShort(context, each, coverage))) {
    note(context, `${target.target} did not reach ${request.untilBranchCoverage}% of its branches.`);
  }
  return { tasks, checked, bench };
}

function addAttempt(batch: Batch, log: AttemptLog, { declined, stop, failing }: AttemptResult): void {
  for (const test of log.tests) taskOf(batch, test).tests.push(test.record);
  batch[0].repairs.push(...log.repairs);
  for (const task of batch) {
    const refusal = declined?.get(task.target.target);
    task.stop = refusal ?? stop ?? task.stop;
    if (!refusal) task.runs += log.runs;
    task.failing.push(...failing.filter((each) => countIn(each, task) > 0));
  }
}

function countIn({ tests }: Proposal, { target }: DrainTask): number {
  return tests.filter((test) => test.target === target.target).length;
}

async function setUncheckedAside(context: RunContext, tasks: DrainTask[], kept: Proposal): Promise<void> {
  context.reporter.emit({ type: 'out_of_time' });
  for (const task of tasks) if (countIn(kept, task) > 0) task.stop = NOT_FINISHED;
  const patch = attach(context, 'patches/unchecked.patch', await patchOf(kept.edits, context.bench.aside));
  note(context, `No time was left to run the suite with the proved tests. They are in the run's ${patch}.`);
}

/** Where the runner counts no branches, lines stand in for them. */
function fallsShort({ request }: RunContext, { target }: DrainTask, coverage: Map<string, FileCoverage>): boolean {
  const { branches = [], hitLines = [], missedLines = [] } = coverage.get(target.file) ?? {};
  const isInside = (line: number): boolean => holds(target.lines, line);
  const own = branches.filter(({ line }) => isInside(line));
  const lines = { hit: hitLines.filter(isInside).length, found: [...hitLines, ...missedLines].filter(isInside).length };
  const parts = own.length > 0 ? own : [lines];
  const total = (key: 'hit' | 'found'): number => sumBy(parts, (part) => part[key]);
  return total('hit') * 100 < (request.untilBranchCoverage ?? 0) * total('found');
}

function aimAtWhatIsLeft(task: DrainTask, coverage: FileCoverage | undefined): void {
  const { target } = task;
  const missedLines = linesOf(target, 'line').filter((line) => !coverage?.hitLines.includes(line));
  const branches = (coverage?.branches ?? []).filter(({ line }) => holds(target.lines, line));
  task.target = { ...target, gaps: gapsIn({ hitLines: [], missedLines, branches }) };
}
