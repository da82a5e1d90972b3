// What `heal coverage --conditions` measured.
import type { Repository } from '../system/repository.ts';
import { readState } from './state.ts';

export interface OpenCondition {
  line: number;
  /** Its source, on one line. */
  text: string;
  /** Offsets in the file's text. */
  start: number;
  end: number;
  /** The values with which it never decided its decision. */
  missing: boolean[];
}

export interface FileConditions {
  /** IndexedFile.contentId of the text that was measured. */
  contentId: string;
  found: number;
  hit: number;
  open: OpenCondition[];
}

/** By repository path. A record counts only while the file's content id is the same. */
export function readConditions(repository: Repository): Map<string, FileConditions> {
  const { files } = readState<{ files?: [string, FileConditions][] }>(repository, 'conditions') ?? {};
  return new Map(Array.isArray(files) ? files : []);
}
