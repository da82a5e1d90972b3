// A file is a hotspot when its score reaches the floor and, among five or more scores, their p90.
import type { IndexedFile } from '../indexer/snapshot.ts';
import type { Family } from './finding.ts';
import { type Context, isEnabled } from './metric.ts';
import { codeHotspot } from './metrics/code-hotspot.ts';
import { testHotspot } from './metrics/test-hotspot.ts';
import { FEWEST_SAMPLES, calibrated, perWorkspace, percentilesOf, valuesIn } from './percentiles.ts';

export interface Hotspots {
  scores: { file: IndexedFile; value: number }[];
  hot: Set<IndexedFile>;
}

const METRIC_OF = { test: testHotspot, code: codeHotspot };

export function findHotspots(context: Context, family: Family): Hotspots {
  const { config } = context;
  const scores = isEnabled(METRIC_OF[family], config) ? METRIC_OF[family].measure(context) : [];
  const barOf = perWorkspace(config, (workspace) =>
    hotspotBar(context, family, workspace, valuesIn(config, workspace, scores)),
  );
  return { scores, hot: new Set(scores.filter(({ file, value }) => value >= barOf(file)).map(({ file }) => file)) };
}

/** The least score of a hotspot, among a workspace's scores above 0. */
export function hotspotBar(context: Context, family: Family, workspace: string, scores: number[]): number {
  const { config } = context;
  const floor = (family === 'test' ? config.features.test.hotspot : config.metrics.hotspot).floor_ok;
  if (scores.length < FEWEST_SAMPLES) return floor;
  return Math.max(floor, (calibrated(context, METRIC_OF[family].name, workspace) ?? percentilesOf(scores))?.p90 ?? 0);
}
