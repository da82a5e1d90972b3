// `heal tests`: the stages in their order. docs/architecture.md follows one target through them.
import type { Project } from '../config/project.ts';
import { withServicesInTime } from '../runners/services/with-services.ts';
import { treeStateOf } from '../store/tree-state.ts';
import { CANCELLED, cancellable } from '../system/cancellation.ts';
import { onExit } from '../system/on-exit.ts';
import { type Baseline, confirmStored, sureCoverage, takeBaseline } from './baseline/baseline.ts';
import { addBrowserBaselines } from './baseline/browser-baseline.ts';
import { type DrainPlan, choose } from './choose/choose.ts';
import { declinedBeforehand, lastKnownTargets } from './choose/foresee.ts';
import { mayGenerate, mayStart } from './consent/consent.ts';
import { type DrainContext, type RunContext, type SuiteContext, note, openContext, withSuites } from './context.ts';
import { type Discovery, discover, refuseIfFutile } from './discover/discover.ts';
import type { DrainReporter } from './events.ts';
import { holdDriftedFailures } from './generate/drift.ts';
import { openJournal } from './journal.ts';
import { land } from './land/land.ts';
import { lockDrain } from './lock.ts';
import { finalRuns, forgetConditions, keepRuns } from './remeasure/remeasure.ts';
import type { DrainRequest } from './request.ts';
import type { StageResults, Stop, TargetResult } from './results.ts';
import { goRounds } from './schedule/rounds.ts';
import { reviveSkips } from './skips/revive.ts';
import { type DrainTask, NOT_TRIED, isOpen } from './task.ts';
import { chooseUnwritten } from './tdd/choose-unwritten.ts';

/** Gives what the reporter makes of the result. The journal stays unless the drain gets that far. */
export async function drain<Report>(
  project: Project,
  typed: DrainRequest,
  reporter: DrainReporter<Report>,
): Promise<Report> {
  const release = lockDrain(project.repository);
  try {
    const journal = openJournal(project.repository, typed);
    const context = await openContext(project, journal, reporter);
    const { request, generator, services, commands } = context;
    const results = await runStages(context);
    const report = await reporter.finish({ ...results, request, generator: generator.name, services, commands });
    journal.close();
    return report;
  } finally {
    release();
  }
}

async function runStages(context: DrainContext): Promise<StageResults> {
  const { project, reporter, journal, services, timeBudget } = context;
  const discovery = await discover(context);
  if (discovery.wanted.length === 0) return { ending: 'unattempted', targets: [] };
  const sources = discovery.wanted.flatMap((suite) => discovery.suites.sourcesOf(suite));
  await refuseIfFutile(context, discovery, sources);
  const declined = await declinedBeforehand(context, discovery);
  if (declined.length > 0) return { ending: 'unattempted', targets: declined };
  if (!(await mayStart(context, sources))) return { ending: 'refused', targets: [] };

  journal.begin();
  const listener = { step: reporter.step, warn: (text: string) => note(context, text), found: services };
  const withdrawHint = onExit(() => {
    if (journal.holdsWork()) reporter.tell('Stopped. `heal tests --resume` keeps what is done so far.');
  });
  const results = await withServicesInTime(project, listener, timeBudget.signal, () =>
    fromBaseline(withSuites(context, discovery.suites), discovery),
  ).finally(withdrawHint);
  if (results !== CANCELLED) return results;
  reporter.emit({ type: 'out_of_time' });
  note(
    context,
    'The time ran out before the suite was measured. Run `heal coverage` first, and `heal tests` reuses its result.',
  );
  return { ending: 'unattempted', targets: stopped(await lastKnownTargets(context, discovery), NOT_TRIED) };
}

/** Cancelled if the time runs out before the targets are known. */
async function fromBaseline(context: SuiteContext, discovery: Discovery): Promise<StageResults | typeof CANCELLED> {
  const { signal } = context.timeBudget;
  const { unwritten } = discovery;
  const baseline = await cancellable(signal, () => takeBaseline(context, discovery));
  if (baseline === CANCELLED) return baseline;
  const plan = await cancellable(signal, () =>
    unwritten ? chooseUnwritten(context, baseline, unwritten) : choose(context, baseline),
  );
  if (plan === CANCELLED) return plan;

  const before = sureCoverage(baseline, baseline.runs);
  const measured = { snapshot: baseline.snapshot, before, after: before };
  const unattempted = (stop: Stop): StageResults => ({
    ending: 'unattempted',
    targets: stopped([...plan.tasks, ...plan.skips], stop),
    ...plan.standIns?.results(),
  });
  if (!(await mayGenerate(context, plan)))
    return { ...unattempted({ reason: context.request.dryRun ? 'dry_run' : 'declined' }), measured };
  const tasks = await cancellable(signal, async () => completeBaseline(await context.open(), baseline, plan));
  if (tasks === CANCELLED) {
    context.reporter.emit({ type: 'out_of_time' });
    return unattempted(NOT_TRIED);
  }

  const { targets, runs } = await attemptAndLand(await context.open(), baseline, { ...plan, tasks });
  const after = sureCoverage(baseline, runs);
  return { ending: 'attempted', targets, ...plan.standIns?.results(), measured: { ...measured, after } };
}

/** What is worth running only once the targets are agreed. Gives the tasks, of which it may stop some. */
async function completeBaseline(context: RunContext, baseline: Baseline, plan: DrainPlan): Promise<DrainTask[]> {
  await confirmStored(context, baseline, [...plan.tasks, ...plan.skips].filter(isOpen));
  const tasks = await addBrowserBaselines(context, baseline, plan.tasks);
  await holdDriftedFailures(context, baseline, tasks.filter(isOpen));
  return tasks;
}

async function attemptAndLand(
  opened: RunContext,
  baseline: Baseline,
  plan: DrainPlan,
): Promise<{ targets: TargetResult[]; runs: Baseline['runs'] }> {
  const skips = plan.skips.filter(isOpen);
  const { tasks, checked, bench } = await goRounds(opened, baseline, plan);
  const context = { ...opened, bench };
  const { fingerprint } = await treeStateOf(context.project.repository);
  const landing = await land(context, tasks, checked.proposal);
  forgetConditions(context, tasks, landing.written);
  const revived = await reviveSkips(context, baseline.runs, skips, landing);
  const runs = await finalRuns(context, baseline, checked, { written: landing.written, tasks, revived: revived.runs });
  // Trying skipped tests takes long enough for the user to edit meanwhile.
  const isOwn = fingerprint === baseline.fingerprint && skips.length === 0 && !context.request.tdd;
  await keepRuns(context, baseline, runs, isOwn);
  const targets = [...new Set([...plan.tasks, ...plan.skips, ...tasks])].map(
    (task) => revived.results.get(task) ?? { ...task, delivery: landing.deliveries.get(task) },
  );
  return { targets, runs };
}

function stopped(targets: TargetResult[], stop: Stop): TargetResult[] {
  return targets.map((each) => ({ ...each, stop: each.stop ?? stop }));
}
