// The baseline had the network, or ran in the user's own tree. Only a run in the same conditions can blame new tests.
import type { Suite } from '../../runners/runner.ts';
import { type RunContext, note } from '../context.ts';
import { type MeasuredRun, measure, timeLimitAfter } from '../copy/measuring.ts';
import type { FileEdit } from '../proposals/edits.ts';
import { harmsOf } from './harms.ts';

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
