// The document of `heal tests`, from what the drain returned and what it emitted.
import { type CoverageTotals, type FileCoverage, sumOfTotals, totalsOf } from '../coverage/file-coverage.ts';
import type { DrainEvent } from '../drain/events.ts';
import type { TestRecord } from '../drain/proposals/proposal.ts';
import type { DrainResult, TargetReason, TargetResult } from '../drain/results.ts';
import { groupBy, sumBy } from '../system/collections.ts';
import type { Cost, CoverageChange, TargetReport, TestsDocument, TestsPlan } from './tests-document.ts';
import { productBug } from './tests-wording.ts';

type EventOf<Type> = Extract<DrainEvent, { type: Type }>;

const OUTCOMES: Record<TargetReason, TargetReport['outcome']> = {
  dry_run: 'skipped',
  declined: 'skipped',
  no_runner: 'skipped',
  cannot_test: 'skipped',
  cost_limit: 'skipped',
  not_tried_in_time: 'skipped',
  not_finished_in_time: 'skipped',
  still_skipped: 'skipped',
  no_test_kept: 'rejected',
  fence: 'rejected',
  generator_failed: 'failed',
  no_new_test: 'failed',
  tests_failing: 'failed',
  mismatch_vanished: 'failed',
  strict: 'failed',
  clash: 'failed',
  scratch_broken: 'failed',
  changed_meanwhile: 'failed',
  unsafe_path: 'failed',
};

export function eventsOf<Type extends DrainEvent['type']>(events: DrainEvent[], type: Type): EventOf<Type>[] {
  return events.filter((event): event is EventOf<Type> => event.type === type);
}

export function testsDocument(result: DrainResult, events: DrainEvent[]): TestsDocument {
  const { request, measured } = result;
  const plan = planOf(result);
  const asked = plan.targets.filter(({ stand_in_for }) => stand_in_for === undefined);
  const isLate =
    eventsOf(events, 'out_of_time').length > 0 ||
    plan.targets.some(({ reason }) => reason === 'not_tried_in_time' || reason === 'not_finished_in_time');
  const suspected = eventsOf(events, 'suspicion').map(({ mismatch }) => productBug(mismatch));
  const checks = eventsOf(events, 'checked').map(({ check }) => check);
  const document: TestsDocument = {
    version: 1,
    run_id: null,
    status: 'done',
    dry_run: request.dryRun ?? false,
    generator: result.generator,
    configured_commands: result.commands,
    services: result.services,
    cost: costOf(eventsOf(events, 'paid')),
    asked: { targets: asked.length, got_a_test: asked.filter(({ outcome }) => outcome === 'landed').length },
    time_budget: request.timeBudget === undefined ? null : { seconds: request.timeBudget, ran_out: isLate },
    targets: [...asked, ...plan.targets.filter(({ stand_in_for }) => stand_in_for !== undefined)],
    passed_over: plan.passed_over,
    coverage: measured ? totalChange(measured) : null,
    tiers: tiersOf(plan.targets),
    possible_product_bugs: [
      ...distinct(suspected, ({ report, test }) => [report, test]),
      ...result.targets.flatMap(({ delivery }) => delivery?.mismatches ?? []).map(productBug),
    ],
    needs_human: eventsOf(events, 'held').map(({ change }) => change),
    already_failing: eventsOf(events, 'already_failing').flatMap(({ tests }) => tests),
    // A tool's last run counts.
    checks: distinct(checks.toReversed(), ({ tool, kind, folder }) => [tool, kind, folder]).reverse(),
    notes: [...new Set(eventsOf(events, 'note').map(({ text }) => text))],
    confinement: eventsOf(events, 'confined')[0]?.way,
    blocked_by: result.commonCause ?? sharedBlock(plan),
  };
  return { ...document, status: statusOf(result.ending, document) };
}

export function planOf(result: Pick<DrainResult, 'generator' | 'targets' | 'passedOver' | 'measured'>): TestsPlan {
  const landed = landedLines(result.targets);
  return {
    generator: result.generator,
    targets: result.targets.map((each) => targetReport(each, landed, result.measured)),
    passed_over: (result.passedOver ?? []).map(({ target: { target, rank }, stop }) => ({
      target,
      rank,
      reason: stop?.reason,
      detail: stop?.detail,
    })),
  };
}

/** The tests that have landed, each with its line if that is known. */
export function landedLines(targets: TargetResult[]): Map<TestRecord, number | undefined> {
  const tests = targets.flatMap(({ delivery }) => delivery?.tests ?? []);
  return new Map(tests.map(({ record, lines }) => [record, lines?.[0]]));
}

function targetReport(
  result: TargetResult,
  landed: Map<TestRecord, number | undefined>,
  measured: DrainResult['measured'],
): TargetReport {
  const { target, file, rank, why } = result.target;
  const { delivery } = result;
  const { stop } = delivery ?? result;
  const [old, now] = [measured?.before.get(file), measured?.after.get(file)];
  return {
    target,
    file,
    rank,
    why,
    tier: result.tier,
    runner: result.suite?.runner ?? null,
    outcome: outcomeOf(result),
    iterations: result.runs,
    coverage: old && now ? { before: totalsOf(old), after: totalsOf(now) } : null,
    remaining_lines: result.uncovered.filter((line) => !now?.hitLines.includes(line)),
    tests: result.tests.map((test) => {
      const { name, file, verdict, ...evidence } = test;
      return { name, file, verdict, landed: landed.has(test), ...evidence, line: landed.get(test) };
    }),
    repairs: result.repairs,
    files: delivery?.files ?? [],
    tier_fallback: result.tierFallback,
    stand_in_for: result.standInFor,
    reason: stop?.reason,
    detail: stop?.detail,
    commit: delivery?.commit,
    patch: delivery?.patch,
    failing_patch: delivery?.failingPatch,
  };
}

function outcomeOf({ stop, delivery }: TargetResult): TargetReport['outcome'] {
  if (delivery) return delivery.stop && delivery.files.length === 0 ? OUTCOMES[delivery.stop.reason] : 'landed';
  // A path that was seen to be unsafe beforehand has failed nothing.
  return !stop || stop.reason === 'unsafe_path' ? 'skipped' : OUTCOMES[stop.reason];
}

function statusOf(ending: DrainResult['ending'], document: TestsDocument): TestsDocument['status'] {
  const { targets, possible_product_bugs, needs_human, time_budget } = document;
  if (ending === 'unattempted' && targets.length === 0 && !time_budget?.ran_out) return 'nothing_to_do';
  if (ending !== 'attempted') return 'done';
  const attempted = targets.filter(({ outcome }) => outcome !== 'skipped');
  const isLeftOver = ({ verdict }: TestRecord): boolean => verdict !== 'keep' && verdict !== 'reject';
  const needsAttention =
    possible_product_bugs.length + needs_human.length > 0 ||
    targets.some(({ tests, reason }) => tests.some(isLeftOver) || reason === 'mismatch_vanished');
  const isFruitless = attempted.length > 0 && attempted.every(({ outcome }) => outcome !== 'landed');
  return needsAttention || isFruitless ? 'failed' : 'done';
}

function sharedBlock({ targets, passed_over }: TestsPlan): string | undefined {
  const [first, ...rest] = [...targets, ...passed_over];
  const isBlocked = first?.reason === 'cannot_test' || first?.reason === 'no_runner';
  return isBlocked && rest.length > 0 && rest.every(({ detail }) => detail === first.detail) ? first.detail : undefined;
}

function tiersOf(targets: TargetReport[]): TestsDocument['tiers'] {
  const tiers: TestsDocument['tiers'] = {};
  for (const { tier, tests } of targets.filter(({ iterations }) => iterations > 0)) {
    tiers[tier] = (tiers[tier] ?? 0) + tests.filter(({ landed }) => landed).length;
  }
  return tiers;
}

/** As `heal status` counts: no untracked or generated file. */
function totalChange({ snapshot, before, after }: NonNullable<DrainResult['measured']>): CoverageChange {
  const sumOf = (coverage: Map<string, FileCoverage>): CoverageTotals =>
    sumOfTotals(
      [...coverage].flatMap(([file, lines]) => (snapshot.fileAt(file)?.role === 'source' ? totalsOf(lines) : [])),
    );
  return { before: sumOf(before), after: sumOf(after) };
}

function costOf(calls: EventOf<'paid'>[]): Cost | null {
  if (calls.length === 0) return null;
  const reported = calls.flatMap(({ usage }) => usage ?? []);
  const prices = reported.flatMap(({ usd }) => usd ?? []);
  return {
    usd: prices.length > 0 ? prices.reduce((sum, usd) => Number((sum + usd).toFixed(6)), 0) : null,
    input_tokens: sumBy(reported, (usage) => usage.input_tokens),
    output_tokens: sumBy(reported, (usage) => usage.output_tokens),
    calls: calls.length,
    unreported_calls: calls.length - reported.length,
  };
}

/** The first of those that share a key. */
function distinct<Item>(items: Item[], keyOf: (item: Item) => string[]): Item[] {
  return [...groupBy(items, (item) => keyOf(item).join('\0')).values()].flatMap((alike) => alike.slice(0, 1));
}
