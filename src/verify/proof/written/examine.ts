// The proof for tests that stand in the working tree.
import {
  BASELINE_MEND,
  type BrokenFile,
  brokenFilesOf,
  shortfallOf,
  sourcesInDoubt,
} from '../../../runners/measurement.ts';
import { RUNNERS } from '../../../runners/runners.ts';
import { HealError } from '../../../system/errors.ts';
import type { Bench, TimedRun } from '../bench.ts';
import { brokenCopy } from '../canary.ts';
import { FEW_FILES, type PriorSuite } from '../existing.ts';
import { leansOnOthers } from '../judge.ts';
import { MutationRounds } from '../mutation.ts';
import { filesOf, resultsOf } from '../results.ts';
import { type Stability, checkStability } from '../stability.ts';
import { type FileTargets, type ProofVerdict, rejected, unstable } from '../verdict.ts';
import { exercisedBy } from './exercised.ts';
import { type ProvedTest, type WrittenTest, isUndecided } from './report.ts';

type Say = (text: string) => void;

/** Fills in each test's entry. `sources` are the production files that it may be about. */
export async function examine(bench: Bench, tests: WrittenTest[], sources: string[], say: Say): Promise<void> {
  const [old, added] = [tests.filter(({ isNew }) => !isNew), tests.filter(({ isNew }) => isNew)];
  if (old.length > 0) await examineGroup(bench, old, sources, undefined, say);
  if (added.length === 0) return;
  say('the whole suite');
  const run = await listSuite(bench);
  const own = new Set(added.flatMap((test) => resultsOf(test, run.tests, new Set())));
  await examineGroup(
    bench,
    added,
    sources,
    { run, tests: run.tests.filter((result) => !own.has(result)), ms: run.ms },
    say,
  );
}

/** Only the names and files of the tests matter, which a kept process tells as well as a new one. */
async function listSuite(bench: Bench): Promise<TimedRun> {
  const isSmall = bench.suite.repoFiles.filter(bench.suite.isTest).length <= FEW_FILES;
  const quick = isSmall && bench.runner.serves('isolated') ? await bench.recall(undefined, {}, 'reused') : undefined;
  return quick?.outcome === 'passed' ? quick : bench.recall(undefined, {});
}

async function examineGroup(
  bench: Bench,
  tests: WrittenTest[],
  sources: string[],
  baseline: (PriorSuite & { run: TimedRun }) | undefined,
  say: Say,
): Promise<void> {
  const stability = await checkStability(bench, tests, baseline?.tests ?? [], say);
  for (const test of tests) {
    Object.assign(test.entry, steadinessOf(stability, test));
    test.needs = stability.tallies.get(test)?.unbuilt?.needs;
  }
  const stable = tests.filter(isUndecided);
  const endToEnd = RUNNERS[bench.suite.runner].endToEnd !== undefined;
  const rounds = new MutationRounds(bench, stability, { baseline, endToEnd, say });
  // The judge would ask for these runs between mutants, which costs a compiler two builds each.
  for (const [at, test] of bench.runner.serves('reused') ? [] : stable.entries()) {
    say(`test ${at + 1} of ${stable.length} by itself`);
    const trouble = await rounds.executor.troubleAlone(test);
    if (trouble !== undefined) rounds.verdicts.set(test, leansOnOthers(trouble));
  }
  if (stable.length > 0) {
    const doubts = baseline && (await doubtsAfter(bench, baseline.run, tests, sources));
    await tryFiles(rounds, stable, await exercisedBy(bench, stable, sources, stability.coverage), doubts);
  }
  for (const test of stable) Object.assign(test.entry, entryFor(rounds.verdicts.get(test), endToEnd));
}

async function tryFiles(
  rounds: MutationRounds,
  tests: WrittenTest[],
  files: FileTargets[],
  doubts: Map<string, BrokenFile> | undefined,
): Promise<void> {
  const reaches = new Map<string, string>();
  for (const targets of files.filter(([{ file }]) => !doubts?.has(file))) {
    const open = tests.filter((test) => rounds.isOpen(test));
    if (open.length > 0) reaches.set(targets[0].file, await rounds.tryFile(targets, open));
  }
  const [heldUp] = files.flatMap(([{ file }]) => doubts?.get(file) ?? []);
  if (heldUp && tests.some((test) => rounds.isOpen(test))) {
    throw cannotCompare(`The tests in ${heldUp.file || 'the suite'} cannot run`, heldUp.cause);
  }
  const [elsewhere] = [...reaches].find(([, reach]) => reach === 'elsewhere') ?? [];
  if (elsewhere !== undefined && ![...reaches.values()].some((reach) => /enters|loads/.test(reach)))
    throw brokenCopy(elsewhere);
}

/** The sources for which the run does not show what the suite catches. Throws when it shows nothing. */
async function doubtsAfter(
  { scratch, suite }: Bench,
  run: TimedRun,
  tests: WrittenTest[],
  sources: string[],
): Promise<Map<string, BrokenFile>> {
  const shortfall = shortfallOf(run);
  if (shortfall) throw cannotCompare(`In the scratch copy, the suite ${shortfall.what}`, shortfall.cause);
  // A file on trial that does not load has its own verdict.
  const broken = brokenFilesOf(run).filter(({ file }) => !filesOf(tests).includes(file));
  return sourcesInDoubt(scratch, suite, broken, sources);
}

function cannotCompare(what: string, cause: string): HealError {
  return new HealError(
    'baseline_failed',
    `${what}, so heal cannot tell what a new test adds.\n${cause}`.trim(),
    BASELINE_MEND,
  );
}

function entryFor(found: ProofVerdict | undefined, endToEnd: boolean): Partial<ProvedTest> {
  if (!found && endToEnd) return { reason: 'unproven', detail: 'Nothing shows which code an end-to-end test is for.' };
  if (!found) return rejected('no_credible_regression', 'It runs no production code of this repository.');
  const { verdict, reason, detail } = found;
  return { verdict, reason, detail, ...('card' in found && { card: found.card }) };
}

function steadinessOf({ tallies, roster }: Stability, test: WrittenTest): Partial<ProvedTest> {
  const { runs = 0, passes = 0, trouble, isConfined, unbuilt } = tallies.get(test) ?? {};
  if (unbuilt) return { verdict: 'skipped', detail: `It was not built: ${unbuilt.reason}.` };
  if (roster.wasSkipped(test)) return { verdict: 'skipped' };
  if (trouble === undefined) return { runs, passes };
  if (isConfined) return { runs, passes, ...rejected('confined', trouble) };
  return { runs, passes, ...(passes > 0 ? unstable(trouble) : { verdict: 'failing', detail: trouble }) };
}
