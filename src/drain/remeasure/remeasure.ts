import { type CoverageTotals, type FileCoverage, sumOfTotals, totalsOf } from '../../coverage/file-coverage.ts';
import { formatLcov } from '../../coverage/format-lcov.ts';
import type { TestsDocument } from '../../output/tests-document.ts';
import { testsMarkdown } from '../../output/tests-markdown.ts';
import { headline } from '../../output/tests-wording.ts';
import { suitesFile } from '../../runners/stored-suites.ts';
import { findSuites } from '../../runners/suites.ts';
import { RUN_COVERAGE, RUN_MARKDOWN, newRunId, saveRun } from '../../store/runs.ts';
import { CANCELLED, cancellable } from '../../system/cancellation.ts';
import { maskedData } from '../../system/masking.ts';
import type { Assignment } from '../assignment.ts';
import { harmsOf } from '../check/harms.ts';
import { type Gauge, type MeasuredRun, coverageOf, measure, suiteName, timeLimitAfter } from '../copy/measuring.ts';
import { type Proposal, isKept, sameAs } from '../proposals/proposal.ts';
import { testsOfSuite } from '../proposals/shares.ts';
import { type Session, note } from '../context.ts';
import type { Baseline } from '../baseline/baseline.ts';
import type { Harvest } from '../check/check.ts';

export type Coverage = Map<string, FileCoverage>;

/** Each suite's run in the tree as the drain leaves it. A suite runs again only if part of what was checked landed. */
export async function finalRuns(
  gauge: Gauge,
  baseline: Baseline,
  harvest: Harvest,
  { written, assignments, revived }: { written: Proposal; assignments: Assignment[]; revived: Harvest['runs'] },
): Promise<Harvest['runs']> {
  const runs = new Map([...baseline.runs, ...revived]);
  for (const [suite, checked] of harvest.runs) {
    const landed = testsOfSuite(written, assignments, suite);
    const own = testsOfSuite(harvest.proposal, assignments, suite);
    if (landed.length === 0 || revived.has(suite)) continue;
    if (landed.every(isKept) && own.every((test) => landed.some(sameAs(test)))) runs.set(suite, checked);
    else {
      gauge.session.audience.step(`Measuring what landed (${suiteName(suite)})`);
      const run = await cancellable(gauge.session.budget.signal, () =>
        measure(gauge, suite, written.edits, timeLimitAfter(checked)),
      );
      if (run !== CANCELLED && run.coverage) runs.set(suite, run);
      else {
        runs.set(suite, { ...(runs.get(suite) ?? checked), isOutdated: true });
        note(gauge.session, `${suiteName(suite)} could not be measured again, so its coverage is that of the start.`);
      }
    }
  }
  for (const [suite, run] of runs) {
    if (run.isRough)
      note(gauge.session, 'Only part of the suite ran again, so more branches may be taken than counted.');
    runs.set(suite, asUnconfined(baseline.runs.get(suite) ?? run, run));
  }
  return runs;
}

/** What the suite lost in the copy also without the new tests, it still covers for the user. */
function asUnconfined(before: MeasuredRun, run: MeasuredRun): MeasuredRun {
  if (harmsOf(before, run, []).length === 0) return run;
  return { ...run, coverage: coverageOf(new Map([before, run].entries())), isRough: true };
}

/** Keeps the runs as the next drain's baseline. `isOwn` says that only the drain has changed the tree. */
export async function keepRuns(
  session: Session,
  { conditions }: Baseline,
  runs: Harvest['runs'],
  isOwn: boolean,
): Promise<void> {
  // Now with the test files that have landed.
  const suites = await findSuites(session.project);
  const measured = [...runs].map(([suite, run]) => {
    const isExact = isOwn && !run.isRough && !run.isOutdated && run.outcome !== 'failed';
    return { suite, run, conditions: isExact ? conditions : undefined };
  });
  Object.assign(session.attachments, suitesFile(session.project.repository, suites, measured));
}

export function enterCoverage({ document }: Session, { snapshot }: Baseline, before: Coverage, after: Coverage): void {
  for (const report of document.targets) {
    const [old, now] = [before.get(report.file), after.get(report.file)];
    report.coverage = old && now ? { before: totalsOf(old), after: totalsOf(now) } : null;
    report.remaining_lines = report.remaining_lines.filter((line) => !now?.hitLines.includes(line));
  }
  // As `heal status` counts: no untracked or generated file.
  const sumOf = (coverage: Coverage): CoverageTotals =>
    sumOfTotals(
      [...coverage].flatMap(([file, lines]) => (snapshot.fileAt(file)?.role === 'source' ? totalsOf(lines) : [])),
    );
  document.coverage = { before: sumOf(before), after: sumOf(after) };
}

/** For a drain that ends before it calls the generator. No run is recorded. */
export function unattempted({ document }: Session): TestsDocument {
  const isEmpty = document.targets.length === 0 && !document.time_budget?.ran_out;
  return { ...summedUp(document), status: isEmpty ? 'nothing_to_do' : 'done' };
}

function summedUp(document: TestsDocument): TestsDocument {
  const { targets, passed_over, time_budget } = document;
  const asked = targets.filter(({ stand_in_for }) => stand_in_for === undefined);
  const [first, ...rest] = [...targets, ...passed_over];
  const isBlocked = first?.reason === 'cannot_test' || first?.reason === 'no_runner';
  const isShared = isBlocked && rest.length > 0 && rest.every(({ detail }) => detail === first.detail);
  const isLate = targets.some(({ reason }) => reason === 'not_tried_in_time' || reason === 'not_finished_in_time');
  return {
    ...document,
    asked: { targets: asked.length, got_a_test: asked.filter(({ outcome }) => outcome === 'landed').length },
    blocked_by: document.blocked_by ?? (isShared ? first.detail : undefined),
    time_budget: time_budget && { ...time_budget, ran_out: time_budget.ran_out || isLate },
    targets: [...asked, ...targets.filter(({ stand_in_for }) => stand_in_for !== undefined)],
  };
}

export async function report(session: Session, coverage: Coverage): Promise<TestsDocument> {
  session.audience.step('Writing the report');
  const id = newRunId();
  const document: TestsDocument = { ...summedUp(session.document), run_id: id, status: statusOf(session.document) };
  for (const { tier, tests } of document.targets.filter(({ iterations }) => iterations > 0)) {
    document.tiers[tier] = (document.tiers[tier] ?? 0) + tests.filter(({ landed }) => landed).length;
  }
  const files = {
    ...session.attachments,
    [RUN_MARKDOWN]: testsMarkdown(maskedData(document)),
    [RUN_COVERAGE]: formatLcov(coverage),
  };
  await saveRun(session.project.repository, { id, kind: 'drain', summary: headline(document), document, files });
  return document;
}

function statusOf({ targets, possible_product_bugs, needs_human }: TestsDocument): TestsDocument['status'] {
  const attempted = targets.filter(({ outcome }) => outcome !== 'skipped');
  const isLeftOver = ({ verdict }: { verdict: string }): boolean => verdict !== 'keep' && verdict !== 'reject';
  const needsAttention =
    possible_product_bugs.length + needs_human.length > 0 ||
    targets.some(({ tests, reason }) => tests.some(isLeftOver) || reason === 'mismatch_vanished');
  const isFruitless = attempted.length > 0 && attempted.every(({ outcome }) => outcome !== 'landed');
  return needsAttention || isFruitless ? 'failed' : 'done';
}
