import type { Snapshot } from '../indexer/snapshot.ts';
import type { Metric } from './metric.ts';
import { codeHotspot } from './metrics/code-hotspot.ts';
import { complexity } from './metrics/complexity.ts';
import { coupling } from './metrics/coupling.ts';
import { coverage } from './metrics/coverage.ts';
import { drift } from './metrics/drift.ts';
import { expectedCoupling } from './metrics/expected-coupling.ts';
import { skips } from './metrics/skips.ts';
import { testHotspot } from './metrics/test-hotspot.ts';

/** Those that can be high or critical, which are all that the nudge counts. */
export const ALARMING_METRICS: Metric[] = [coverage, skips, complexity];

export const METRICS: Metric<Snapshot>[] = [
  ...ALARMING_METRICS,
  testHotspot,
  drift,
  coupling,
  expectedCoupling,
  codeHotspot,
];
