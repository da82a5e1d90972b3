// The proof for tests that stand in the working tree.
import { RUNNERS } from '../../../runners/runners.ts';
import type { Bench, TimedRun } from '../bench.ts';
import { brokenCopy } from '../canary.ts';
import { FEW_FILES, type PriorSuite } from '../existing.ts';
import { leansOnOthers } from '../judge.ts';
import { MutationRounds } from '../mutation.ts';
import { resultsOf } from '../results.ts';
import { type Stability, checkStability } from '../stability.ts';
import { type Verdict, rejected, unstable } from '../verdict.ts';
import { exercisedBy } from './exercised.ts';
import { type ProvedTest, type WrittenTest, isUndecided } from './report.ts';

type Say = (text: string) => void;

/** Fills in each test's entry. `sources` are the production files that it may be about. */
export async function examine(bench: Bench, tests: WrittenTest[], sources: string[], say: Say): Promise<void> {
  const [old, added] = [tests.filter(({ isNew }) => !isNew), tests.filter(({ isNew }) => isNew)];
  if (old.length > 0) await examineGroup(bench, old, sources, undefined, say);
  if (added.length === 0) return;
  say('the whole suite');
  const { tests: results, ms } = await listSuite(bench);
  const own = new Set(added.flatMap((test) => resultsOf(test, results, new Set())));
  await examineGroup(bench, added, sources, { tests: results.filter((result) => !own.has(result)), ms }, say);
}

/** Only the names and files of the tests matter, which a kept process tells as well as a new one. */
async function listSuite(bench: Bench): Promise<TimedRun> {
  const isSmall = bench.suite.repoFiles.filter(bench.suite.isTest).length <= FEW_FILES;
  const quick = isSmall && bench.runner.serves('isolated') ? await bench.run(undefined, {}, 'reused') : undefined;
  return quick?.outcome === 'passed' ? quick : bench.run(undefined, {});
}

async function examineGroup(
  bench: Bench,
  tests: WrittenTest[],
  sources: string[],
  baseline: PriorSuite | undefined,
  say: Say,
): Promise<void> {
  const stability = await checkStability(bench, tests, baseline?.tests ?? [], say);
  for (const test of tests) Object.assign(test.entry, steadinessOf(stability, test));
  const stable = tests.filter(isUndecided);
  const endToEnd = RUNNERS[bench.suite.runner].endToEnd !== undefined;
  const rounds = new MutationRounds(bench, stability, { baseline, endToEnd, say });
  // The judge would ask for these runs between mutants, which costs a compiler two builds each.
  for (const [at, test] of bench.runner.serves('reused') ? [] : stable.entries()) {
    say(`test ${at + 1} of ${stable.length} by itself`);
    const trouble = await rounds.trial.troubleAlone(test);
    if (trouble !== undefined) rounds.verdicts.set(test, leansOnOthers(trouble));
  }
  const reaches = new Map<string, string>();
  for (const targets of stable.length > 0 ? await exercisedBy(bench, stable, sources, stability.coverage) : []) {
    const open = stable.filter((test) => rounds.isOpen(test));
    if (open.length > 0) reaches.set(targets[0].file, await rounds.tryFile(targets, open));
  }
  const [elsewhere] = [...reaches].find(([, reach]) => reach === 'elsewhere') ?? [];
  if (elsewhere !== undefined && ![...reaches.values()].some((reach) => /enters|loads/.test(reach)))
    throw brokenCopy(elsewhere);
  for (const test of stable) Object.assign(test.entry, entryFor(rounds.verdicts.get(test), endToEnd));
}

function entryFor(found: Verdict | undefined, endToEnd: boolean): Partial<ProvedTest> {
  if (!found && endToEnd) return { reason: 'unproven', detail: 'Nothing shows which code an end-to-end test is for.' };
  if (!found) return rejected('no_credible_regression', 'It runs no production code of this repository.');
  const { verdict, reason, detail } = found;
  return { verdict, reason, detail, ...('card' in found && { card: found.card }) };
}

function steadinessOf({ tallies, roster }: Stability, test: WrittenTest): Partial<ProvedTest> {
  const { runs = 0, passes = 0, trouble } = tallies.get(test) ?? {};
  if (roster.wasSkipped(test)) return { verdict: 'skipped' };
  if (trouble === undefined) return { runs, passes };
  return { runs, passes, ...(passes > 0 ? unstable(trouble) : { verdict: 'failing', detail: trouble }) };
}
