// Code that the user names gets a closer look than coverage gives: a function its mutants, and a file its past fixes too.
import { assess } from '../../findings/assess.ts';
import type { Snapshot } from '../../indexer/snapshot.ts';
import type { Suite } from '../../runners/runner.ts';
import { CANCELLED, cancelledAfter } from '../../system/cancellation.ts';
import { memoize } from '../../system/collections.ts';
import { healErrorOf, undefinedOnHealError } from '../../system/errors.ts';
import { type RiskyFile, filesByRisk } from '../../targets/by-risk.ts';
import { tracingObstacle } from '../../targets/function-history.ts';
import { measuredBody, placedCoverage } from '../../targets/gaps.ts';
import { readTestCode } from '../../targets/grounds.ts';
import { select } from '../../targets/selection.ts';
import { type Target, gapsOfKind } from '../../targets/target.ts';
import { surveyFixes, undoerFor } from '../../verify/mutation/fix-survey.ts';
import { Lab } from '../../verify/mutation/lab.ts';
import { mutateFiles } from '../../verify/mutation/mutate.ts';
import type { Survey, WorkshopOpener } from '../../verify/mutation/workshop.ts';
import { Bench } from '../../verify/proof/bench.ts';
import { gistOf } from '../../verify/proof/stability.ts';
import type { Baseline } from '../baseline/baseline.ts';
import { type SuiteContext, note } from '../context.ts';
import { isWorthALook } from './patience.ts';

const STEP = 'Running the suite against mutants of that code';
const MOST_FIXES = 12;
/** Each look may take this long, or so many runs of the suite, and no more than its part of a time budget. */
const PATIENCE = { ms: 90_000, runs: 3, share: 0.2 };

/** What it finds is stored, where the ranking reads it. */
export async function lookAtNamed(context: SuiteContext, baseline: Baseline): Promise<void> {
  const { project, request, reporter, suites } = context;
  const { snapshot } = baseline;
  const { root } = project.repository;
  if (request.scopes.length === 0 || request.resume) return;
  const selection = await select(root, snapshot, assess(project, snapshot), { ...request, folder: request.from });
  const isNamed = (file: string): boolean => selection.scopes.some(({ path }) => path === file);
  const named = await filesByRisk(project, snapshot, {
    ...selection,
    hasFile: (file) => isNamed(file) && selection.hasFile(file),
  });
  const isByFunction = ({ file }: RiskyFile): boolean =>
    selection.scopes.some(({ path, symbols }) => path === file.path && symbols?.length === 1);
  const files: RiskyFile[] = [];
  for (const each of named) {
    const kept = isByFunction(each) ? await withoutPlainGaps(root, baseline, each) : each;
    if (kept.risks.size > 0) files.push(kept);
  }
  if (files.length === 0) return;
  const step = (text: string): void => reporter.detail(text);
  const survey: Survey = {
    project,
    snapshot,
    suites,
    tests: await readTestCode(root, snapshot),
    step,
    detail: step,
    note: () => undefined,
  };
  const inWorkshop = workshopOf(context, baseline);
  reporter.step(STEP);
  if (!tracingObstacle(project.repository, snapshot.reader))
    await surveyFixes(survey, { files, isWhole: false, most: MOST_FIXES }, inWorkshop);
  const functions: RiskyFile[] = [];
  for (const each of files.filter(isByFunction)) functions.push(await onlyThoseThatRun(root, snapshot, each));
  await mutateFiles(survey, { files: functions.filter(({ risks }) => risks.size > 0) }, inWorkshop);
}

async function withoutPlainGaps(root: string, baseline: Baseline, risky: RiskyFile): Promise<RiskyFile> {
  const { missedLines = [] } = (await placedCoverage(root, baseline.snapshot, risky.file)) ?? {};
  const plain = risky.functions.filter(
    ({ start, end }) =>
      !isWorthALook(missedLines.filter((line) => start <= line && line <= end).length, slowestOf(baseline)),
  );
  return { ...risky, risks: new Map([...risky.risks].filter(([symbol]) => !plain.some((fn) => fn.symbol === symbol))) };
}

const slowestOf = ({ runs }: Baseline): number =>
  Math.max(...[...runs.values()].map(({ milliseconds }) => milliseconds));

/** Coverage says all there is of one that no test runs. */
async function onlyThoseThatRun(root: string, snapshot: Snapshot, risky: RiskyFile): Promise<RiskyFile> {
  const coverage = await placedCoverage(root, snapshot, risky.file);
  const running = risky.functions.filter((fn) => coverage && measuredBody(coverage, fn) === 'ran');
  return {
    ...risky,
    risks: new Map([...risky.risks].filter(([symbol]) => running.some((fn) => fn.symbol === symbol))),
  };
}

function workshopOf(context: SuiteContext, baseline: Baseline): WorkshopOpener {
  const suiteMs = slowestOf(baseline);
  const limitMs = Math.min(Math.max(PATIENCE.ms, PATIENCE.runs * suiteMs), PATIENCE.share * context.timeBudget.totalMs);
  return async (work) => {
    const { bench } = await context.open();
    // Making the copy was a step of its own.
    context.reporter.step(STEP);
    const { scratch } = bench;
    await bench.show([]);
    const labs: Lab[] = [];
    const labFor = memoize(
      (suite: Suite) => labs[labs.push(new Lab(context.project, new Bench(scratch, suite), 1)) - 1] as Lab,
    );
    const ending = await cancelledAfter(limitMs, () => work({ scratch, labFor })).catch(healErrorOf);
    for (const { first } of labs) await first.bench.close();
    if (ending === CANCELLED)
      note(context, 'Not all faults of the named code were tried on the suite. `heal mutate` tries the rest.');
    else if (ending) note(context, `The suite could not be run against mutants. ${gistOf(ending.message, 0)}`);
  };
}

/** Gives each unguarded fix the text in which it is undone. */
export async function withUndoneFixes(context: SuiteContext, { snapshot }: Baseline, target: Target): Promise<Target> {
  if (gapsOfKind(target, 'fix').length === 0) return target;
  const undoer = undoerFor({ project: context.project, snapshot });
  const gaps = [];
  for (const gap of target.gaps) {
    const fix = gap.kind === 'fix' ? await undoer.undo(gap).catch(undefinedOnHealError) : undefined;
    gaps.push(
      fix && gap.kind === 'fix' ? { ...gap, undone: fix.files.find(({ file }) => file === target.file)?.undone } : gap,
    );
  }
  return { ...target, gaps };
}
