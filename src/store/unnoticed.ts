// The faults that the suite was seen to miss, by function. The ranking reads this, so it holds nothing else.
import { statIfPresent } from '../system/files.ts';
import type { Repository } from '../system/repository.ts';
import { readState, stateFile, writeState } from './state.ts';

interface Faults {
  survivors: { id: string; kind: string; change: string };
  fixes: { commit: string; subject: string };
}

export interface UnnoticedIn<Kind extends keyof Faults> {
  symbol: string;
  /** The test files that run the function. */
  tests: string[];
  /** A digest of the function and its tests. The faults stand while it is the same. */
  grounds: string;
  /** `offset` counts lines from the function's first. */
  faults: (Faults[Kind] & { offset: number })[];
}

/** By source file. */
export function readUnnoticed<Kind extends keyof Faults>(
  repository: Repository,
  kind: Kind,
): Map<string, UnnoticedIn<Kind>[]> {
  const { files } = readState<{ files?: [string, UnnoticedIn<Kind>[]][] }>(repository, kind) ?? {};
  return new Map(Array.isArray(files) ? files : []);
}

export function writeUnnoticed<Kind extends keyof Faults>(
  repository: Repository,
  kind: Kind,
  files: Map<string, UnnoticedIn<Kind>[]>,
): void {
  writeState(repository, kind, { files: [...files].filter(([, functions]) => functions.length > 0) });
}

/** Changes whenever what is known beyond coverage does. */
export function unnoticedSignature(repository: Repository): string {
  const timeOf = (name: string): number | undefined => statIfPresent(stateFile(repository, `${name}.json`))?.mtimeMs;
  return ['survivors', 'fixes', 'conditions'].map(timeOf).join();
}
