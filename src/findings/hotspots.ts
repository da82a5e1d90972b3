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

export function findHotspots(context: Context, family: Family): Hotspots {
  const { config } = context;
  const metric = family === 'test' ? testHotspot : codeHotspot;
  const floor = (family === 'test' ? config.features.test.hotspot : config.metrics.hotspot).floor_ok;
  const scores = isEnabled(metric, config) ? metric.measure(context) : [];
  const barOf = perWorkspace(config, (workspace) => {
    const values = valuesIn(config, workspace, scores);
    if (values.length < FEWEST_SAMPLES) return floor;
    return Math.max(floor, (calibrated(context, metric.name, workspace) ?? percentilesOf(values))?.p90 ?? 0);
  });
  return { scores, hot: new Set(scores.filter(({ file, value }) => value >= barOf(file)).map(({ file }) => file)) };
}
