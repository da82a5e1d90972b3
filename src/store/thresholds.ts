import path from 'node:path';
import { stringify } from 'smol-toml';
import * as v from 'valibot';
import type { MetricName } from '../config/schema.ts';
import { readToml, validateToml } from '../config/toml.ts';
import { writeAtomically } from '../system/files.ts';
import type { Repository } from '../system/repository.ts';
import { refuseNewerFormat } from './formats.ts';

export const THRESHOLDS_FILE = '.heal/thresholds.toml';
const FORMAT = 1;
const PREAMBLE = "# This codebase's percentiles, frozen by `heal calibrate`. Commit this file; --force renews it.\n";

export interface Percentiles {
  p50: number;
  p75: number;
  p90: number;
  p95: number;
  samples: number;
}

export type Calibration = Partial<Record<MetricName, Percentiles>>;

export interface Thresholds {
  /** For the files outside every workspace. */
  metrics: Calibration;
  workspaces: Record<string, Calibration>;
}

export function readThresholds({ root }: Repository): Thresholds {
  const file = readToml(root, THRESHOLDS_FILE);
  if (!file) return { metrics: {}, workspaces: {} };
  refuseNewerFormat(THRESHOLDS_FILE, file.data.version, FORMAT);
  const figure = v.pipe(v.number('a number'), v.finite('a finite number'));
  const percentiles = v.object({ p50: figure, p75: figure, p90: figure, p95: figure, samples: figure }, 'a table');
  const calibration = v.record(v.string(), percentiles, 'a table');
  const workspaces = v.record(v.string(), calibration, 'a table');
  return validateToml(file, v.object({ metrics: v.optional(calibration, {}), workspaces: v.optional(workspaces, {}) }));
}

export function writeThresholds({ root }: Repository, { metrics, workspaces }: Thresholds): void {
  const data = { version: FORMAT, metrics, ...(Object.keys(workspaces).length > 0 && { workspaces }) };
  writeAtomically(path.join(root, THRESHOLDS_FILE), `${PREAMBLE}${stringify(data).trimEnd()}\n`);
}
