import { unlessThrown } from '../system/errors.ts';
import type { Repository } from '../system/repository.ts';
import { readState, writeState } from './state.ts';

/** What each file held when heal first saw a report. */
export interface ReportPins {
  /** The report's modification time and digest. A change in either makes it a new report. */
  identity: string;
  /** Content ids. The empty id stands for a file that had already changed. */
  files: [path: string, contentId: string][];
}

export function readPins(repository: Repository): Map<string, ReportPins> {
  return new Map(readState<{ reports?: [string, ReportPins][] }>(repository, 'pins')?.reports);
}

export function writePins(repository: Repository, pins: Map<string, ReportPins>): void {
  // In a read-only checkout every run is a first sight, which still gives an answer.
  unlessThrown(() => writeState(repository, 'pins', { reports: [...pins] }));
}
