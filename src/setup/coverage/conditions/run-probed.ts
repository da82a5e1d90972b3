// Runs one suite with probes, and finds out what is to blame when tests that passed without them fail.
import { type SuiteRun, type TestResult, fullNameOf } from '../../../runners/result.ts';
import { runSuite } from '../../../runners/run.ts';
import type { Suite } from '../../../runners/runner.ts';
import { RUNNERS } from '../../../runners/runners.ts';
import type { TimedSuiteRun } from '../../../runners/stored-suites.ts';
import { groupBy } from '../../../system/collections.ts';
import { counted } from '../../../system/wording.ts';
import type { MeasureOptions } from '../measure-package.ts';
import type { Observations, ProbedCopy } from './probed-copy.ts';

/** Probes may slow a run so much, beyond the least time that it gets. */
const SLOWDOWN = 20;
const LEAST_MS = 120_000;
/** The search for the files to blame may take so many runs, and as long as so many plain runs. */
const SEARCH = { runs: 30, plainRuns: 3, leastMs: 60_000 };

export interface ProbedRun {
  /** The tests that passed in the user's tree, and did not here. */
  lost: TestResult[];
  /** Why, in the runner's words. */
  cause: string;
}

interface Attempt extends ProbedRun {
  hasHung: boolean;
}

type Try = (probed: string[], files?: string[]) => Promise<Attempt>;

/** Adds to `observations`, and to `barred` each file whose probes make a test fail, with the reason. */
export async function runProbed(
  copy: ProbedCopy,
  { suite, run: plain }: { suite: Suite; run: TimedSuiteRun },
  { observations, barred }: { observations: Observations; barred: Map<string, string> },
  { timeoutMs = Infinity, onProgress }: MeasureOptions,
): Promise<ProbedRun> {
  const step = `Measuring conditions under ${suite.runner}${suite.folder && ` in ${suite.folder}`}`;
  const attempt: Try = async (probed, files) => {
    const tell = (finished: number): void =>
      onProgress(step, files ? 'finding out why a test fails' : finished > 0 ? counted(finished, 'test') : '');
    tell(0);
    const passed = plain.tests.filter(({ status, file }) => status === 'passed' && (!files || files.includes(file)));
    const failure = await copy.show(probed);
    if (failure !== undefined) return { lost: passed, cause: `tests.setup failed: ${failure}`, hasHung: false };
    const limit = Math.min(timeoutMs, LEAST_MS + SLOWDOWN * plain.milliseconds);
    return compare(
      passed,
      await runSuite(copy.scratch, suite, { files, purpose: 'baseline', timeoutMs: limit, onProgress: tell }),
    );
  };
  const allowed = (): string[] => copy.probed.filter((file) => !barred.has(file));
  const first = await attempt(allowed());
  const firstSeen: Observations = new Map();
  copy.readLog(firstSeen);
  const canSearch = first.lost.length > 0 && !first.hasHung && !RUNNERS[suite.runner].runsEverything;
  const deadline = Date.now() + Math.max(SEARCH.leastMs, SEARCH.plainRuns * plain.milliseconds);
  const culprits = canSearch ? await culpritsOf(attempt, first, allowed(), deadline) : undefined;
  if (!culprits) {
    for (const [id, logged] of firstSeen) observations.set(id, new Set([...(observations.get(id) ?? []), ...logged]));
    return first;
  }
  for (const [file, found] of culprits) barred.set(file, `${nameOfLost(found)} fails when this file has probes`);
  const second = await attempt(allowed());
  copy.readLog(observations);
  return second;
}

export function nameOfLost({ lost }: ProbedRun): string {
  const [first] = lost;
  return first ? [first.file, fullNameOf(first)].filter(Boolean).join(' > ') : 'a test';
}

/** A name may hold a time or a path, so a test that is not reported is lost only if its file has fewer passes. */
function compare(passed: TestResult[], run: SuiteRun): Attempt {
  const now = groupBy(run.tests, ({ file }) => file);
  const lost = [...groupBy(passed, ({ file }) => file)].flatMap(([file, before]) => {
    const after = now.get(file) ?? [];
    const namesOf = (status: string): string[] => after.filter((test) => test.status === status).map(fullNameOf);
    const [passing, failing] = [namesOf('passed'), new Set(namesOf('failed'))];
    const names = new Set(passing);
    const missing = before.filter((test) => !names.has(fullNameOf(test)));
    if (passing.length >= before.length) return missing.filter((test) => failing.has(fullNameOf(test)));
    return missing.length > 0 ? missing : before;
  });
  const [first] = lost;
  const same = first && now.get(first.file)?.find((test) => fullNameOf(test) === fullNameOf(first));
  const hasHung = run.outcome === 'timed_out';
  const said = (same?.failure ?? run.loadErrors[0]?.failure)?.message ?? (same ? 'It was skipped.' : run.output);
  return { lost, cause: hasHung ? 'The run did not end in time.' : said, hasHung };
}

/**
 * Halves the probed files until those are left that make the tests fail. It is empty when the tests pass this time.
 * Undefined when no few files are to blame: the copy is, or a test reads every source.
 */
async function culpritsOf(
  attempt: Try,
  first: Attempt,
  probed: string[],
  deadline: number,
): Promise<Map<string, Attempt> | undefined> {
  const filesOf = ({ lost }: Attempt): string[] => [...new Set(lost.map(({ file }) => file))];
  if (filesOf(first).includes('')) return undefined;
  const unprobed = new Set(filesOf(await attempt([], filesOf(first))));
  const files = filesOf(first).filter((file) => !unprobed.has(file));
  if (files.length === 0) return undefined;
  const culprits = new Map<string, Attempt>();
  const pending: [suspects: string[], tests: string[]][] = [[probed, files]];
  for (let runs = 0, next; (next = pending.pop()); runs++) {
    if (runs >= SEARCH.runs || Date.now() > deadline) return undefined;
    const [suspects, tests] = next;
    const found = await attempt(suspects, tests);
    if (found.lost.length === 0) continue;
    const half = suspects.length >> 1;
    if (half === 0) suspects.forEach((file) => culprits.set(file, found));
    else pending.push([suspects.slice(half), filesOf(found)], [suspects.slice(0, half), filesOf(found)]);
  }
  return culprits;
}
