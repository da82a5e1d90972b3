import path from 'node:path';
import type { CheckOptions } from '../compare/diff/checks.ts';
import { diffAgainst } from '../compare/diff/diff.ts';
import type { DiffDocument } from '../compare/diff/document.ts';
import { type ApiCall, runInProject, snapshotOf } from './call.ts';

export interface DiffInput extends CheckOptions {
  /** Compares with where HEAD parted from this, or from the default branch. */
  ref?: string;
  /** The base's coverage reports. */
  baseCoverage?: string[];
  hideAccepted?: boolean;
}

export function diff(given: ApiCall, { ref, baseCoverage = [], ...checks }: DiffInput = {}): Promise<DiffDocument> {
  return runInProject(given, async (call, project) => {
    const baseReports = baseCoverage.map((file) => path.resolve(call.folder, file));
    return diffAgainst(project, await snapshotOf(call, project), { ...checks, ref, baseReports });
  });
}
