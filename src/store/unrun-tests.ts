// The declared tests that the last `heal coverage` did not run. There can be many, so they lie apart from the last run.
import type { Repository } from '../system/repository.ts';
import { readState, writeState } from './state.ts';

/** `deselected` is for a test that the runner did not even report. */
export type UnrunTests = [key: string, how: 'skipped' | 'deselected'][];

/** By test file. */
export function readUnrunTests(repository: Repository): Map<string, UnrunTests> {
  const { files } = readState<{ files?: [string, UnrunTests][] }>(repository, 'unrun-tests') ?? {};
  return new Map(Array.isArray(files) ? files : []);
}

export function writeUnrunTests(repository: Repository, files: Map<string, UnrunTests>): void {
  writeState(repository, 'unrun-tests', { files: [...files] });
}
