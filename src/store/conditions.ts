// What `heal coverage --conditions` measured.
import type { Repository } from '../system/repository.ts';
import type { OpenCondition } from './open-condition.ts';
import { readState, writeState } from './state.ts';

export interface FileConditions {
  /** IndexedFile.contentId of the text that was measured. */
  contentId: string;
  found: number;
  hit: number;
  open: OpenCondition[];
}

export interface UnmeasuredConditions {
  path: string;
  /** Of a decision. Null for the whole file. */
  line: number | null;
  reason: string;
}

export interface ConditionsRecord {
  files: Map<string, FileConditions>;
  unmeasured: (UnmeasuredConditions & { contentId: string })[];
  /** By suite, a digest of the test code that it had. */
  tests: Record<string, string>;
}

type Stored = Omit<ConditionsRecord, 'files'> & { files: [string, FileConditions][] };

/** By repository path. A record counts only while the file's content id is the same. */
export function readConditions(repository: Repository): Map<string, FileConditions> {
  return readConditionsRecord(repository).files;
}

export function readConditionsRecord(repository: Repository): ConditionsRecord {
  const { files, unmeasured, tests } = readState<Partial<Stored>>(repository, 'conditions') ?? {};
  return Array.isArray(files)
    ? { files: new Map(files), unmeasured: Array.isArray(unmeasured) ? unmeasured : [], tests: tests ?? {} }
    : { files: new Map(), unmeasured: [], tests: {} };
}

export function writeConditionsRecord(repository: Repository, record: ConditionsRecord): void {
  writeState(repository, 'conditions', { ...record, files: [...record.files] } satisfies Stored);
}
