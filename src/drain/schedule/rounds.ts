// From the chosen targets to tests that are fit to land. `--until-branch-coverage` goes round up to three times.
import type { FileCoverage } from '../../coverage/file-coverage.ts';
import { CANCELLED, cancellable } from '../../system/cancellation.ts';
import { sumBy } from '../../system/collections.ts';
import { rankPhrase } from '../../output/tests-wording.ts';
import { HealError } from '../../system/errors.ts';
import { holds } from '../../verify/mutants/source.ts';
import { type Assignment, conclude, concludeLate } from '../assignment.ts';
import type { KeptRun } from '../attempt.ts';
import { Benches } from '../copy/benches.ts';
import { cutoffFor } from './cutoff.ts';
import { type Work, sessionOfJob, workThrough } from './lanes.ts';
import { type Gauge, coverageOf } from '../copy/measuring.ts';
import { patienceWith, wasCutShort } from '../choose/patience.ts';
import { patchOf } from '../proposals/patch.ts';
import { NOTHING, type Proposal } from '../proposals/proposal.ts';
import { serve } from './serve.ts';
import { note, noteOutOfTime } from '../context.ts';
import type { Baseline } from '../baseline/baseline.ts';
import { type Harvest, check } from '../check/check.ts';
import type { Choice } from '../choose/choose.ts';
import { checkRed } from '../tdd/check-red.ts';
import { serveRed } from '../tdd/red.ts';

const MOST_ROUNDS = 3;
const UNCHECKED_PATCH = 'patches/unchecked.patch';

/** Targets that take the place of declined ones are added to `chosen`. `gauge` is left with the copy of the last check. */
export async function goRounds(
  gauge: Gauge,
  baseline: Baseline,
  { chosen, replace }: Omit<Choice, 'skips'>,
): Promise<Harvest> {
  const { session } = gauge;
  const steps = session.request.tdd ? { serve: serveRed, check: checkRed } : { serve, check };
  const benches = new Benches(session.project, gauge.bench);
  const suiteMs = sumBy(
    [...new Set(chosen.map(({ suite }) => suite))],
    (suite) => baseline.runs.get(suite)?.milliseconds ?? 0,
  );
  const cutoff = cutoffFor(session.budget, suiteMs, gauge.bench.openingMs);
  let harvest: Harvest = { proposal: NOTHING, runs: baseline.runs };
  const keptRuns: KeptRun[] = [];
  const broken: HealError[] = [];
  const work: Work = {
    session,
    signal: cutoff.signal,
    async attempt(job, batch, base) {
      const restore = checkpoint(batch);
      const kept = await cancellable(cutoff.signal, async () =>
        steps
          .serve({
            ...gauge,
            bench: await benches.for(job),
            batch,
            base,
            baseline,
            keptRuns,
            session: sessionOfJob(session),
          })
          .catch((error: unknown) => {
            if (!(error instanceof HealError && error.code === 'scratch_broken') || cutoff.signal?.aborted) throw error;
            broken.push(error);
            for (const { report } of batch) conclude(report, 'scratch_broken', `${error.message} ${error.hint}`);
            return NOTHING;
          }),
      );
      if (kept === CANCELLED) {
        benches.discard(job);
        restore();
        noteOutOfTime(session);
        for (const { report } of batch) concludeLate(report, 'not_finished_in_time');
      } else if (kept.tests.length > 0) cutoff.protect();
      return kept;
    },
    wasCutShort: ({ report, suite, named }) =>
      wasCutShort(report.tests, baseline.runs.get(suite)?.milliseconds ?? 0, patienceWith(session.generator, named)),
    async replace(...ending) {
      const next = await replace(...ending);
      for (const { report } of next) session.audience.tell(`Next: ${report.target} (${rankPhrase(report)})`);
      chosen.push(...next);
      return next;
    },
  };
  let open = [...chosen];
  for (let round = 1; round <= MOST_ROUNDS && open.length > 0; round++) {
    const earlier = harvest.proposal;
    const kept = await workThrough(work, open, earlier);
    if (kept === earlier) break;
    const checked = await cancellable(session.budget.signal, async () => {
      const [bench, spare] = await benches.forCheck();
      gauge.bench = bench;
      return steps.check(gauge, baseline, chosen, kept, spare);
    });
    if (checked === CANCELLED) {
      await setUncheckedAside(gauge, chosen, kept);
      break;
    }
    harvest = checked;
    const reached = coverageOf(harvest.runs);
    const countIn = ({ tests }: Proposal, { target }: Assignment): number =>
      tests.filter((test) => test.target === target.target).length;
    open = chosen.filter(
      (each) => countIn(harvest.proposal, each) > countIn(earlier, each) && fallsShort(gauge, each, reached),
    );
    for (const assignment of open) aimAtWhatIsLeft(assignment, reached.get(assignment.target.file));
  }
  // Where other targets were proved, the copy works for them, and their tests are not thrown away.
  if (broken[0] && harvest.proposal.tests.length === 0) throw broken[0];
  const coverage = coverageOf(harvest.runs);
  for (const { target } of chosen.filter((each) => !each.report.reason && fallsShort(gauge, each, coverage))) {
    note(session, `${target.target} did not reach ${session.request.untilBranchCoverage}% of its branches.`);
  }
  return harvest;
}

/** Gives the way to forget what an attempt enters from now on: one that was cut off has judged nothing. */
function checkpoint(batch: Assignment[]): () => void {
  const saved = batch.map((each) => ({
    each,
    report: { ...each.report, tests: [...each.report.tests], repairs: [...each.report.repairs] },
    failing: [...each.failing],
  }));
  return () => {
    for (const { each, report, failing } of saved) {
      Object.assign(each.report, report);
      each.failing = failing;
    }
  };
}

async function setUncheckedAside({ session, bench }: Gauge, chosen: Assignment[], kept: Proposal): Promise<void> {
  noteOutOfTime(session);
  for (const { report } of chosen.filter((each) => kept.tests.some(({ target }) => target === each.report.target))) {
    concludeLate(report, 'not_finished_in_time');
  }
  session.attachments[UNCHECKED_PATCH] = await patchOf(kept.edits, bench.aside);
  note(session, `No time was left to run the suite with the proved tests. They are in the run's ${UNCHECKED_PATCH}.`);
}

/** Where the runner counts no branches, lines stand in for them. */
function fallsShort({ session }: Gauge, { target }: Assignment, coverage: Map<string, FileCoverage>): boolean {
  const { branches = [], hitLines = [], missedLines = [] } = coverage.get(target.file) ?? {};
  const isInside = (line: number): boolean => holds(target.lines, line);
  const own = branches.filter(({ line }) => isInside(line));
  const lines = { hit: hitLines.filter(isInside).length, found: [...hitLines, ...missedLines].filter(isInside).length };
  const parts = own.length > 0 ? own : [lines];
  const total = (key: 'hit' | 'found'): number => sumBy(parts, (part) => part[key]);
  return total('hit') * 100 < (session.request.untilBranchCoverage ?? 0) * total('found');
}

function aimAtWhatIsLeft(assignment: Assignment, coverage: FileCoverage | undefined): void {
  const { lines, uncovered_lines } = assignment.target;
  const untaken = (coverage?.branches ?? []).filter(({ line, hit, found }) => hit < found && holds(lines, line));
  assignment.target = {
    ...assignment.target,
    uncovered_lines: uncovered_lines.filter((line) => !coverage?.hitLines.includes(line)),
    uncovered_branch_lines: untaken.map(({ line }) => line),
  };
}
