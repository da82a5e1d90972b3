// What `heal mutate` found in each file. It is dear to find again, so it is state and not cache.
import { createHash } from 'node:crypto';
import type { Repository } from '../system/repository.ts';
import { readState, writeState } from './state.ts';

export type MutantStatus = 'killed' | 'survived' | 'not_covered' | 'timeout' | 'unviable' | 'not_run';

/** A line and a column, both from 1. */
export type Position = [line: number, column: number];

export interface StoredMutant {
  id: string;
  kind: string;
  symbol: string | null;
  line: number;
  from: Position;
  to: Position;
  replacement: string;
  change: string;
  result?: StoredResult | undefined;
}

export interface StoredResult {
  status: Exclude<MutantStatus, 'not_run'>;
  killer?: { file: string; name: string } | undefined;
  /** The test files that it rests on. Null for the whole suite. */
  tests: string[] | null;
  /** A digest of those, of what supports them, and of its function. */
  grounds: string;
  /** A digest of all the suite's code, at the last time that the tests which reach it were known. */
  code: string;
  /** A digest of the code that may run with its function. */
  calls: string;
}

export interface MutationRecord {
  file: string;
  /** The text that the mutants are of, and the heal that listed them. */
  listedFor: string;
  mutants: StoredMutant[];
}

const nameOf = (file: string): string => `mutation/${createHash('sha1').update(file).digest('hex').slice(0, 20)}`;

export function readMutationRecord(repository: Repository, file: string): MutationRecord | undefined {
  const record = readState<MutationRecord>(repository, nameOf(file));
  return record?.file === file && Array.isArray(record.mutants) ? record : undefined;
}

export function writeMutationRecord(repository: Repository, record: MutationRecord): void {
  writeState(repository, nameOf(record.file), record);
}
