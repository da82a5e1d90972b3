import { type CoverageTotals, type FileCoverage, sumOfTotals } from '../coverage/file-coverage.ts';
import type { FollowedHistory } from '../history/follow.ts';
import type { GitReader } from '../history/reader.ts';
import type { FunctionOutline, Outline } from '../languages/outline.ts';
import type { Doubt } from '../languages/product/doubts.ts';
import type { Role } from '../languages/roles.ts';
import type { TestFinder } from '../languages/test-finder.ts';
import type { LastRun } from '../store/last-run.ts';
import type { Acceptance, Claim } from '../store/marks.ts';
import type { Thresholds } from '../store/thresholds.ts';

/** A tracked file as it is in the working tree. */
export interface IndexedFile {
  path: string;
  /** The start of its git blob id. */
  contentId: string;
  role: Role;
  /** Matched by an `exclude_paths` setting. Such a file is in no snapshot, but a report may still name it. */
  excluded: boolean;
  /** Why this source is not the product: it is a migration, a script, settings or the like. */
  aside: string | undefined;
  lineCount: number;
  hasCode: boolean;
  /** The sum over its functions. */
  ccn: number;
  /** Those at or above `metrics.ccn.floor_ok`. */
  complexFunctions: readonly FunctionOutline[];
  tests: Outline['tests'] | null;
  /** Why it could not be analysed in full. */
  limit: string | undefined;
  coverage: CoverageTotals | null;
  /** The content that `coverage` describes; empty when that is unknown. */
  measuredContentId: string | undefined;
}

/** Whether the file changed after its report was made. */
export function isStale(file: IndexedFile): boolean {
  return file.coverage !== null && file.measuredContentId !== file.contentId;
}

export interface History extends FollowedHistory {
  /** Undefined before the first commit. */
  head: { sha: string; time: number } | undefined;
  shallow: boolean;
  /** Why no commits could be read, if so. */
  problem?: string;
  /** Where the file that was at `path` at `time` has moved since. */
  pathAfterRenames(path: string, time: number): string;
}

export function emptyHistory(): History {
  return {
    head: undefined,
    shallow: false,
    commits: [],
    moves: [],
    byPath: new Map(),
    pathAfterRenames: (path) => path,
  };
}

export function commitCount({ history }: QuickSnapshot, file: IndexedFile): number {
  return history.byPath.get(file.path)?.length ?? 0;
}

/** The total that every command gives. Undefined when no source is measured. */
export function totalsOfSources({ files }: QuickSnapshot): CoverageTotals | undefined {
  const measured = files.flatMap(({ role, coverage }) => (role === 'source' && coverage) || []);
  return measured.length > 0 ? sumOfTotals(measured) : undefined;
}

export interface ReportSummary {
  path: string;
  /** Why nothing from it is used. */
  error?: string;
  matched: number;
  unmatched: string[];
}

export interface Reports {
  /** Changes whenever a report file does. */
  signature: string;
  found: ReportSummary[];
}

/** What the files' `aside` rests on, so that a later run can tell whether a change bears on it. */
export interface ProductGrounds {
  doubts: Doubt[];
  /** A file of the product. Where there is none, nothing is set aside. */
  witness?: string;
  /** What the doubted files are imported as, and where they lie. */
  names: string[];
  folders: string[];
  /** By path, for the files that have a mark or may import a doubted file. */
  clues: Record<string, string>;
}

/** The state that a snapshot was taken in. */
export interface Bookmark {
  settings: string;
  head: string;
  anchor: string;
  /** Where the working tree differed from the anchor. */
  departures: [path: string, committedId: string | null, id: string | null][];
  reportCandidates: string[];
  reports: string;
}

/** All that the nudge needs: history, coverage and syntax joined, beside what people have decided. */
export interface QuickSnapshot {
  /** Sorted by path. */
  files: IndexedFile[];
  history: History;
  reports: Reports;
  reader: GitReader;
  thresholds: Thresholds;
  acceptances: Acceptance[];
  claims: Claim[];
  lastRun: LastRun;
  /** What a later run needs to go on from this one. An excerpt has none. */
  origin?: {
    bookmark: Bookmark | undefined;
    excluded: IndexedFile[];
    attributesFiles: string[];
    product: ProductGrounds;
  };
  fileAt(path: string): IndexedFile | undefined;
  /** Undefined for a file with no grammar, or one that could not be parsed. */
  outlineOf(path: string): Promise<Outline | undefined>;
  /** The same for many files, on all cores where they must be parsed again. */
  outlinesOf(files: IndexedFile[]): Promise<(Outline | undefined)[]>;
  coverageOf(path: string): Promise<FileCoverage | undefined>;
}

export type Snapshot = QuickSnapshot & TestFinder;
