import { quantileSorted } from 'simple-statistics';
import type { Config, MetricName } from '../config/schema.ts';
import type { IndexedFile } from '../indexer/snapshot.ts';
import type { Percentiles } from '../store/thresholds.ts';
import { isWithin } from '../system/paths.ts';
import type { Context, MetricSample } from './metric.ts';

/** Fewer say too little about a codebase to judge it by. */
export const FEWEST_SAMPLES = 5;

/** The innermost workspace that holds the path; the empty string when none does. */
export function workspaceOf({ project }: Config, path: string): string {
  let innermost = '';
  for (const workspace of project.workspaces) {
    if (workspace.path.length > innermost.length && isWithin(workspace.path, path)) innermost = workspace.path;
  }
  return innermost;
}

/** Gives what `compute` makes of a file's workspace, computing it once for each. */
export function perWorkspace<Value>(
  config: Config,
  compute: (workspace: string) => Value,
): (file: IndexedFile) => Value {
  const values = new Map(
    ['', ...config.project.workspaces.map(({ path }) => path)].map((path) => [path, compute(path)]),
  );
  const only = values.size === 1 ? values.get('') : undefined;
  return (file) => only ?? (values.get(workspaceOf(config, file.path)) as Value);
}

export function valuesIn(config: Config, workspace: string, samples: MetricSample[]): number[] {
  const own =
    config.project.workspaces.length === 0
      ? samples
      : samples.filter(({ file }) => workspaceOf(config, file.path) === workspace);
  return own.map(({ value }) => value);
}

/** Interpolated linearly. Undefined without values. */
export function percentilesOf(values: number[]): Percentiles | undefined {
  if (values.length === 0) return undefined;
  const sorted = Array.from(new Float64Array(values).sort());
  // Without rounding, 50 could fall just short of a p90 of 50.00000000000001.
  const at = (share: number): number => Math.round(quantileSorted(sorted, share) * 1e6) / 1e6;
  return { p50: at(0.5), p75: at(0.75), p90: at(0.9), p95: at(0.95), samples: values.length };
}

/** What `heal calibrate` froze, where it had enough to go on. */
export function calibrated({ snapshot }: Context, metric: MetricName, workspace: string): Percentiles | undefined {
  const { metrics, workspaces } = snapshot.thresholds;
  const frozen = (workspace === '' ? metrics : workspaces[workspace])?.[metric];
  return frozen && frozen.samples >= FEWEST_SAMPLES ? frozen : undefined;
}
