// The ledger on disk. Under its label are a line for each commit, oldest first, and one for each file. Only the few
// lines that a run needs are found and parsed.
import type { Project } from '../config/project.ts';
import type { Ledger } from '../findings/ledger.ts';
import { followMark } from '../findings/marks.ts';
import { type Row, fromRow, toRow } from '../indexer/file-index.ts';
import {
  type Bookmark,
  type History,
  type IndexedFile,
  type ProductGrounds,
  type QuickSnapshot,
  type Reports,
} from '../indexer/snapshot.ts';
import { openCache, writeCacheText } from '../store/cache.ts';
import type { Acceptance } from '../store/marks.ts';
import { sumBy } from '../system/collections.ts';
import type { Repository } from '../system/repository.ts';

interface Label {
  bookmark: Bookmark;
  headTime: number;
  reports: Reports;
  /** Under the names that their files have now. */
  acceptances: Acceptance[];
  attributesFiles: string[];
  product: ProductGrounds;
  /** Every path that HEAD's commit names. */
  changedByHead: string[];
  moves: History['moves'];
}

/** The positions are those of the files that it changed. */
type CommitLine = [sha: string, time: number, positions: number[]];

export interface StoredLedger extends Label {
  readLedger(): Ledger;
  /** By path, for the measured files. It reads every line. */
  readCoverage(): Map<string, { covered: number; isAlarming: boolean }>;
  /** The position is -1 for a file that the settings exclude. */
  fileAt(path: string): { position: number; file: IndexedFile } | undefined;
  /** How many files have this name, in any folder. */
  countNamed(name: string): number;
  commitWith(sha: string): CommitLine | undefined;
  commitsBefore(time: number): CommitLine[];
}

export function saveLedger(
  { repository, config }: Project,
  snapshot: QuickSnapshot,
  ledger: Ledger,
  changedByHead: string[],
): void {
  const { origin, history, files, reports } = snapshot;
  if (!origin?.bookmark || !history.head) return;
  const context = { config, snapshot };
  const commits = history.commits.map(({ sha, time }): CommitLine => [sha, time, []]);
  files.forEach(({ path }, position) => history.byPath.get(path)?.forEach((at) => commits[at]?.[2].push(position)));
  const label: Label = {
    bookmark: origin.bookmark,
    headTime: history.head.time,
    reports,
    acceptances: snapshot.acceptances.map((mark) => ({ ...mark, ...followMark(context, mark) })),
    attributesFiles: origin.attributesFiles,
    product: origin.product,
    changedByHead,
    moves: history.moves,
  };
  const lines = [
    ledger,
    ...commits.sort((a, b) => a[1] - b[1]),
    ...files.map((file, position) => [toRow(file), position]),
    ...origin.excluded.map((file) => [toRow(file), -1]),
  ];
  writeCacheText(repository, 'ledger', lines.map((line) => `${JSON.stringify(line)}\n`).join(''), label);
}

/** Its methods throw where the text is damaged. */
export function openLedger(repository: Repository): StoredLedger | undefined {
  const entry = openCache<Label, never>(repository, 'ledger');
  if (!entry) return undefined;
  const { body } = entry;
  const lineAt = <Line>(start: number): Line =>
    JSON.parse(body.toString('utf8', start, body.indexOf('\n', start))) as Line;
  const find = <Line>(opening: string): Line | undefined => {
    const at = body.indexOf(`\n${opening},`);
    return at < 0 ? undefined : lineAt<Line>(at + 1);
  };
  return {
    ...entry.label,
    readLedger: () => lineAt<Ledger>(0),
    readCoverage() {
      const { covered, alarming } = lineAt<Ledger>(0);
      const alarms = new Set(alarming);
      const rows = body
        .toString()
        .split('\n')
        .filter((line) => line.startsWith('[["'));
      return new Map(
        rows.flatMap((line) => {
          const [row, at] = JSON.parse(line) as [Row, number];
          const { path, coverage } = fromRow(row);
          return coverage && at >= 0 ? [[path, { covered: covered[at] ?? 100, isAlarming: alarms.has(at) }]] : [];
        }),
      );
    },
    fileAt(path) {
      const [row, position = -1] = find<[Row, number]>(`[[${JSON.stringify(path)}`) ?? [];
      return row && { position, file: fromRow(row) };
    },
    countNamed: (name) =>
      sumBy(['/', '[["'], (start) => occurrences(body, `${start}${JSON.stringify(name).slice(1)},`)),
    commitWith: (sha) => find<CommitLine>(`["${sha}"`),
    commitsBefore(time) {
      const old: CommitLine[] = [];
      for (
        let at = body.indexOf('\n') + 1;
        body.toString('latin1', at, at + 2) === '["';
        at = body.indexOf('\n', at) + 1
      ) {
        const commit = lineAt<CommitLine>(at);
        if (commit[1] >= time) break;
        old.push(commit);
      }
      return old;
    },
  };
}

function occurrences(body: Buffer, text: string): number {
  let count = 0;
  for (let at = body.indexOf(text); at >= 0; at = body.indexOf(text, at + 1)) count++;
  return count;
}
