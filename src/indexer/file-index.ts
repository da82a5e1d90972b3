// The cached list of files. It is kept as rows, which load in a third of the time that objects take.
import type { FunctionOutline } from '../languages/outline.ts';
import type { Role } from '../languages/roles.ts';
import { type LabelledEntry, openCache, writeCache } from '../store/cache.ts';
import { compareText } from '../system/paths.ts';
import type { Repository } from '../system/repository.ts';
import type { IndexedFile, ProductGrounds, Reports } from './snapshot.ts';

/** Content ids by path; undefined where there is no file. */
export type ContentIds = Map<string, string | undefined>;

export interface FileIndex {
  /** The commit that the working tree is compared with to find what changed. */
  anchor: string | undefined;
  /** What the anchor holds at each path where `files` differs from it. */
  departures: ContentIds;
  /** Sorted by path, excluded ones too. */
  files: IndexedFile[];
  /** Where reports may lie. */
  reportCandidates: string[];
  reports: Reports;
  /** Undefined until the files have been told apart. */
  product?: ProductGrounds;
}

type Rarities = Partial<
  Pick<IndexedFile, 'excluded' | 'aside' | 'complexFunctions' | 'tests' | 'limit' | 'measuredContentId'>
>;
export type Row = [
  path: string,
  contentId: string,
  role: Role,
  lineCount: number,
  hasCode: 0 | 1,
  ccn: number,
  rarities: Rarities | 0,
  linesFound?: number,
  linesHit?: number,
  branchesFound?: number,
  branchesHit?: number,
];

interface Label {
  settings: string;
  anchor?: string;
}

interface Stored extends Pick<FileIndex, 'reportCandidates' | 'reports' | 'product'> {
  departures: [string, string | null][];
  rows: Row[];
}

const NONE: readonly FunctionOutline[] = [];
const NO_RARITIES: Rarities = {};

export function emptyIndex(): FileIndex {
  return {
    anchor: undefined,
    departures: new Map(),
    files: [],
    reportCandidates: [],
    reports: { signature: '', found: [] },
  };
}

export function blankFile(path: string, contentId: string): IndexedFile {
  return fromRow([path, contentId, 'other', 0, 0, 0, 0]);
}

/** The file with content that is still to be described. It keeps the coverage and the `aside` that its path had. */
export function editedFile({ path, aside, coverage, measuredContentId }: IndexedFile, contentId: string): IndexedFile {
  return { ...blankFile(path, contentId), aside, coverage, measuredContentId };
}

/** A binary search of files sorted by path; -1 when it is not there. */
export function positionOf(files: IndexedFile[], path: string): number {
  let [low, high] = [0, files.length - 1];
  while (low <= high) {
    const middle = (low + high) >> 1;
    const order = compareText(files[middle]?.path ?? '', path);
    if (order === 0) return middle;
    if (order < 0) low = middle + 1;
    else high = middle - 1;
  }
  return -1;
}

/** Undefined unless the index was made with the same `settings`. */
export function openIndex(repository: Repository, settings: string): LabelledEntry<Label, FileIndex> | undefined {
  const entry = openCache<Label, Stored>(repository, 'files');
  if (entry?.label.settings !== settings) return undefined;
  const read = (): FileIndex | undefined => {
    const stored = entry.read();
    return (
      stored && {
        anchor: entry.label.anchor,
        departures: new Map(stored.departures.map(([path, id]) => [path, id ?? undefined])),
        files: stored.rows.map(fromRow),
        reportCandidates: stored.reportCandidates,
        reports: stored.reports,
        product: stored.product,
      }
    );
  };
  return { ...entry, read };
}

/** An `unsettled` file is saved as if it had other content, so that the next run looks at it again. */
export function saveIndex(
  repository: Repository,
  settings: string,
  index: FileIndex,
  unsettled: Set<IndexedFile>,
): void {
  const departures = new Map([
    ...[...unsettled].map((file) => [file.path, file.contentId] as const),
    ...index.departures,
  ]);
  const stored: Stored = {
    departures: [...departures].map(([path, id]) => [path, id ?? null]),
    rows: index.files.map((file) => toRow(unsettled.has(file) ? { ...file, contentId: 'unsettled' } : file)),
    reportCandidates: index.reportCandidates,
    reports: index.reports,
    product: index.product,
  };
  writeCache(repository, 'files', stored, { settings, anchor: index.anchor } satisfies Label);
}

export function toRow(file: IndexedFile): Row {
  const { path, contentId, role, lineCount, hasCode, ccn, coverage, complexFunctions, measuredContentId } = file;
  const rarities: Rarities = {
    excluded: file.excluded || undefined,
    aside: file.aside,
    complexFunctions: complexFunctions.length > 0 ? complexFunctions : undefined,
    tests: file.tests ?? undefined,
    limit: file.limit,
    measuredContentId: measuredContentId === contentId ? undefined : measuredContentId,
  };
  const isRare = Object.values(rarities).some((value) => value !== undefined);
  const row: Row = [path, contentId, role, lineCount, hasCode ? 1 : 0, ccn, isRare ? rarities : 0];
  if (coverage) row.push(coverage.lines_found, coverage.lines_hit, coverage.branches_found, coverage.branches_hit);
  return row;
}

// Indexing, not destructuring: this runs for every file on every commit, before the compiler has warmed up.
export function fromRow(row: Row): IndexedFile {
  const rarities = row[6] || NO_RARITIES;
  const coverage = coverageIn(row);
  return {
    path: row[0],
    contentId: row[1],
    role: row[2],
    excluded: rarities.excluded ?? false,
    aside: rarities.aside,
    lineCount: row[3],
    hasCode: row[4] === 1,
    ccn: row[5],
    complexFunctions: rarities.complexFunctions ?? NONE,
    tests: rarities.tests ?? null,
    limit: rarities.limit,
    coverage,
    measuredContentId: coverage ? (rarities.measuredContentId ?? row[1]) : undefined,
  };
}

function coverageIn(row: Row): IndexedFile['coverage'] {
  if (row[7] === undefined) return null;
  return { lines_found: row[7], lines_hit: row[8] ?? 0, branches_found: row[9] ?? 0, branches_hit: row[10] ?? 0 };
}
