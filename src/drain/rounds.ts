// From the chosen targets to tests that are fit to land. `--until-branch-coverage` goes round up to three times.
import type { FileCoverage } from '../coverage/file-coverage.ts';
import { sumBy } from '../system/collections.ts';
import { HealError } from '../system/errors.ts';
import { holds } from '../verify/mutants/source.ts';
import { type Assignment, conclude } from './assignment.ts';
import type { KeptRun } from './attempt.ts';
import { type Workbench, openWorkbench } from './copy/workbench.ts';
import { type Work, sessionOfJob, workThrough } from './lanes.ts';
import { type Gauge, coverageOf } from './measuring.ts';
import { patienceWith, wasCutShort } from './patience.ts';
import { NOTHING, type Proposal } from './proposals/proposal.ts';
import { serve } from './serve.ts';
import { note } from './session.ts';
import type { Baseline } from './steps/baseline.ts';
import { type Harvest, check } from './steps/check.ts';
import type { Choice } from './steps/choose.ts';
import { checkRed } from './tdd/check-red.ts';
import { serveRed } from './tdd/red.ts';

const MOST_ROUNDS = 3;

/** Targets that take the place of declined ones are added to `chosen`. */
export async function goRounds(
  gauge: Gauge,
  baseline: Baseline,
  { chosen, replace }: Omit<Choice, 'skips'>,
): Promise<Harvest> {
  const { session } = gauge;
  const steps = session.request.tdd ? { serve: serveRed, check: checkRed } : { serve, check };
  const benches: Promise<Workbench>[] = [Promise.resolve(gauge.bench)];
  let harvest: Harvest = { proposal: NOTHING, runs: baseline.runs };
  const keptRuns: KeptRun[] = [];
  const broken: HealError[] = [];
  const work: Work = {
    session,
    benchFor: (job) => (benches[job] ??= openWorkbench(session.project, gauge.bench.scratch.confinement)),
    attempt: (turn) =>
      steps.serve({ ...gauge, ...turn, baseline, keptRuns, session: sessionOfJob(session) }).catch((error: unknown) => {
        if (!(error instanceof HealError && error.code === 'scratch_broken')) throw error;
        broken.push(error);
        for (const { report } of turn.batch) conclude(report, 'scratch_broken', `${error.message} ${error.hint}`);
        return NOTHING;
      }),
    wasCutShort: ({ report, suite, named }) =>
      wasCutShort(report.tests, baseline.runs.get(suite)?.milliseconds ?? 0, patienceWith(session.generator, named)),
    async replace(declined) {
      const next = await replace(declined);
      chosen.push(...next);
      return next;
    },
  };
  let open = [...chosen];
  for (let round = 1; round <= MOST_ROUNDS && open.length > 0; round++) {
    const earlier = harvest.proposal;
    const kept = await workThrough(work, open, earlier);
    if (kept === earlier) break;
    harvest = await steps.check(gauge, baseline, chosen, kept, await benches[1]);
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
