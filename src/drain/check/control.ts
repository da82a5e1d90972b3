// The baseline had the network, or ran in the user's own tree. Only a run in the same conditions can blame new tests.
import type { Suite } from '../../runners/runner.ts';
import { type RunContext, note } from '../context.ts';
import { type MeasuredRun, measure, suiteName, timeLimitAfter } from '../copy/measuring.ts';
import type { FileEdit } from '../proposals/edits.ts';
import type { ProposedTest } from '../proposals/proposal.ts';
import { type Harm, findHarms, harmsOf } from './harms.ts';

/** The keys of the harms that show with only `edits`, which hold none of the tests in question. */
export async function harmsAnyway(
  context: RunContext,
  [suite, before]: [Suite, MeasuredRun],
  edits: FileEdit[],
): Promise<Set<string>> {
  const harms = harmsOf(before, await measure(context, suite, edits, timeLimitAfter(before)), []);
  for (const { detail } of harms) note(context, `Also without the new tests: ${detail}`);
  return new Set(harms.map(({ key }) => key));
}

interface Change {
  edits: FileEdit[];
  /** What the suite runs with when it is asked whether a harm shows anyway. */
  without?: FileEdit[];
  /** The tests that have to pass. */
  added?: ProposedTest[];
  /** The files that need not load. */
  excused?: string[];
}

/** Runs the whole suite with a change, and gives the first harm that is the change's own. */
export async function findOwnHarm(
  context: RunContext,
  [suite, before]: [Suite, MeasuredRun],
  { edits, without = [], added = [], excused = [] }: Change,
): Promise<{ run: MeasuredRun; harm: Harm | undefined }> {
  context.reporter.step(`Running the whole suite (${suiteName(suite)})`);
  const { run, harms } = await findHarms(
    () => measure(context, suite, edits, timeLimitAfter(before) + added.length * 5000),
    (tried) =>
      harmsOf(before, { ...tried, loadErrors: tried.loadErrors.filter(({ file }) => !excused.includes(file)) }, added),
  );
  const anyway = harms.length > 0 && run.coverage ? await harmsAnyway(context, [suite, before], without) : undefined;
  return { run, harm: harms.find(({ key }) => !anyway?.has(key)) };
}
