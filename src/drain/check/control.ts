// The baseline had the network, or ran in the user's own tree. Only a run in the same conditions can blame new tests.
import type { Suite } from '../../runners/runner.ts';
import { type Gauge, type MeasuredRun, measure, timeLimitAfter } from '../copy/measuring.ts';
import type { Edit } from '../proposals/edits.ts';
import { note } from '../context.ts';
import { harmsOf } from './harms.ts';

/** The keys of the harms that show with only `edits`, which hold none of the tests in question. */
export async function harmsAnyway(
  gauge: Gauge,
  [suite, before]: [Suite, MeasuredRun],
  edits: Edit[],
): Promise<Set<string>> {
  const harms = harmsOf(before, await measure(gauge, suite, edits, timeLimitAfter(before)), []);
  for (const { detail } of harms) note(gauge.session, `Also without the new tests: ${detail}`);
  return new Set(harms.map(({ key }) => key));
}
