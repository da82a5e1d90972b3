import type { FileCoverage } from '../../coverage/file-coverage.ts';
import { blameRefusals } from '../../runners/confinement/alone.ts';
import type { SuiteRun, TestResult, Unbuilt } from '../../runners/result.ts';
import type { RunRequest } from '../../runners/runner.ts';
import { unbuiltAt } from '../../runners/switches/unbuilt.ts';
import { undefinedOnHealError } from '../../system/errors.ts';
import type { Bench, TimedRun } from './bench.ts';
import { filesOf } from './results.ts';
import { Roster, failureIn } from './roster.ts';
import type { CandidateTest } from './verdict.ts';

const STABILITY_RUNS = 5;
const FIRST_RUN_LIMIT_MS = 10 * 60_000;

export interface StabilityTally {
  runs: number;
  passes: number;
  /** Its first failure, and the company that it was in. */
  trouble?: string;
  /** That failure was confinement's doing. */
  isConfined?: boolean;
  /** Why the first run did not build it. */
  unbuilt?: Unbuilt | undefined;
}

export interface Stability {
  roster: Roster;
  tallies: Map<CandidateTest, StabilityTally>;
  /** What the tests run, taken together. Undefined where the project has no coverage tool. */
  coverage: Map<string, FileCoverage> | undefined;
  /** Of the slowest run. */
  ms: number;
}

/** Runs the tests five times: among their neighbours and apart from them, in order and shuffled. */
export async function checkStability(
  bench: Bench,
  tests: CandidateTest[],
  existing: TestResult[],
  say: (text: string) => void,
  firstRun?: TimedRun,
): Promise<Stability> {
  const files = filesOf(tests);
  say(`stability run 1 of ${STABILITY_RUNS}`);
  const first = firstRun ?? (await bench.run(undefined, { files, timeoutMs: FIRST_RUN_LIMIT_MS }));
  const roster = new Roster(tests, first.tests, existing);
  const own = [...roster.split(first.tests).values()].flat();
  await blameRefusals(bench.scratch, bench.suite, first, own, patienceFor(first.ms));
  const ran = roster.split(first.tests);
  const tallies = new Map(
    tests.map((test): [CandidateTest, StabilityTally] => [
      test,
      { runs: 0, passes: 0, unbuilt: ran.has(test) ? undefined : unbuiltAt(first, test) },
    ]),
  );
  const stability: Stability = { roster, tallies, coverage: undefined, ms: 0 };
  note(stability, tests, first, 'among its neighbours');
  const rounds: [string, RunRequest][] = [
    ['without its neighbours', { coverage: true }],
    ['in a shuffled order', { files, shuffleSeed: 1 }],
    ['in a shuffled order', { files, shuffleSeed: 2 }],
    ['in a shuffled order', { shuffleSeed: 3 }],
  ];
  for (const [at, [company, request]] of rounds.entries()) {
    const isSettled = ({ passes, trouble, unbuilt }: StabilityTally): boolean =>
      unbuilt !== undefined || (passes > 0 && trouble !== undefined);
    if (first.tests.length === 0 || [...tallies.values()].every(isSettled)) break;
    say(`stability run ${at + 2} of ${STABILITY_RUNS}`);
    const start = (selection: RunRequest): Promise<TimedRun> =>
      runFor(bench, { ...selection, ...request, timeoutMs: patienceFor(first.ms) });
    note(stability, tests, await (request.files ? start({}) : roster.runApart(tests, start)), company);
  }
  return stability;
}

/** A limit that only a run which will never end should meet. */
export function patienceFor(usualMs: number): number {
  return 30_000 + 10 * usualMs;
}

/** Coverage only narrows the search, so the proof goes on where its tool is missing or cannot start. */
async function runFor(bench: Bench, request: RunRequest): Promise<TimedRun> {
  if (!request.coverage) return bench.run(undefined, request, 'isolated');
  const run = await bench.run(undefined, request, 'fresh').catch(undefinedOnHealError);
  if (run && (run.tests.length > 0 || run.outcome === 'timed_out')) return run;
  return bench.run(undefined, { ...request, coverage: false }, 'fresh');
}

function note(stability: Stability, tests: CandidateTest[], run: TimedRun, company: string): void {
  stability.coverage ??= run.coverage;
  stability.roster.learnFrom(run.tests);
  stability.ms = Math.max(stability.ms, run.ms);
  const byTest = stability.roster.split(run.tests);
  for (const test of tests) {
    const tally = stability.tallies.get(test) as StabilityTally;
    const trouble = troubleOf(test, byTest.get(test), run);
    tally.runs++;
    if (trouble === undefined) tally.passes++;
    else if (tally.trouble === undefined) {
      const failure = failureIn(byTest.get(test)) ?? run.loadErrors.find(({ file }) => file === test.file)?.failure;
      tally.isConfined = failure?.category === 'confined';
      const cause = tally.isConfined ? ` ${failure?.message.split('\n').at(-1)}` : '';
      tally.trouble = `Run ${tally.runs}, ${company}: ${trouble.includes(cause) ? trouble : trouble + cause}`;
    }
  }
}

/** Undefined when the test ran and passed. */
export function troubleOf(test: CandidateTest, results: TestResult[] | undefined, run: SuiteRun): string | undefined {
  const loadError = run.loadErrors.find(({ file }) => file === test.file || (file === '' && !results));
  const failure = failureIn(results) ?? (results ? undefined : loadError?.failure);
  if (failure) return gistOf(failure.message);
  if (results) return undefined;
  const unbuilt = unbuiltAt(run, test);
  if (unbuilt) return `it was not built: ${unbuilt.reason}.`;
  return run.outcome === 'timed_out' ? 'it did not end in time.' : 'the runner did not run it.';
}

/** Runners put a file's name or some of its source before the error. */
export function gistOf(message: string, start = Math.max(0, message.search(/^\W*\w*(Error|Exception)\b.*:/m))): string {
  return message
    .slice(start)
    .trim()
    .split(/\s*\n\s*/, 3)
    .join(' ');
}
