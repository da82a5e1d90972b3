import type { FilePatch } from '../../history/functions/patches.ts';
import { type Snapshot, isStale } from '../../indexer/snapshot.ts';
import type { Unbuilt } from '../../runners/result.ts';
import { sumBy } from '../../system/collections.ts';
import { readTextOrEmpty } from '../../system/files.ts';
import type { ChangedFile, LineCounts } from './document.ts';
import type { LeftOut } from './left-out.ts';
import { type RecordFinder, recordFinder } from './statements.ts';

const NONE: LineCounts = { covered: 0, uncovered: 0, unmeasured: 0, stale: 0 };

export async function changedFilesOf(
  root: string,
  snapshot: Snapshot,
  patches: Map<string, FilePatch>,
  leftOut: LeftOut,
): Promise<ChangedFile[]> {
  const changed: ChangedFile[] = [];
  for (const file of snapshot.files.filter(({ role, hasCode }) => role === 'source' && hasCode)) {
    const hunks = patches.get(file.path)?.hunks ?? [];
    if (hunks.length === 0) continue;
    const entry = { file: file.path, ...NONE, uncovered_lines: [] };
    const lines = await snapshot.coverageOf(file.path);
    if (!lines || isStale(file)) {
      // A stale report's line numbers are those of other content, so they cannot tell which lines count.
      const written = sumBy(hunks, ({ newStart, newEnd }) => newEnd - newStart);
      changed.push({ ...entry, [lines ? 'stale' : 'unmeasured']: written });
      continue;
    }
    const hit = new Set(lines.hitLines);
    const text = readTextOrEmpty(root, file.path);
    const recorded = [...hit, ...lines.missedLines];
    const records = changedRecords(hunks, await recordFinder(file.path, text, new Set(recorded)));
    const unmeasured = await unbuiltLines(snapshot, leftOut.unbuiltIn(file.path), hunks, recorded);
    const missed = [...records].flatMap(([record, line]) => (hit.has(record) ? [] : line));
    changed.push({
      ...entry,
      unmeasured,
      covered: records.size - missed.length,
      uncovered: missed.length,
      uncovered_lines: missed,
    });
  }
  return changed.filter((file) => totalOf(file) > 0);
}

/** The changed lines of functions that a feature kept out of the build. A file's report has no record of them. */
async function unbuiltLines(
  snapshot: Snapshot,
  unbuilt: Unbuilt[],
  hunks: FilePatch['hunks'],
  recorded: number[],
): Promise<number> {
  const spans = unbuilt
    .flatMap(({ lines }) => (lines ? [lines] : []))
    .filter(([first, last]) => !recorded.some((line) => first <= line && line <= last));
  if (!unbuilt[0] || spans.length === 0) return 0;
  const functions = (await snapshot.outlineOf(unbuilt[0].file))?.functions ?? [];
  return hunks
    .flatMap(({ newStart, newEnd }) => Array.from({ length: newEnd - newStart }, (_, at) => newStart + at))
    .filter((line) => spans.some(([first, last]) => first <= line && line <= last))
    .filter((line) => functions.some(({ start, end }) => start <= line && line <= end)).length;
}

/** Each record once, so that a long table outweighs nothing, with the first changed line that it speaks for. */
function changedRecords(hunks: FilePatch['hunks'], recordOf: RecordFinder): Map<number, number> {
  const records = new Map<number, number>();
  for (const { newStart, newEnd } of hunks) {
    // Lines that were only deleted have changed the statement that goes on around them.
    const isCut = newStart === newEnd && recordOf(newStart - 1) === recordOf(newStart);
    for (let line = newStart; line < newEnd + Number(isCut); line++) {
      const record = recordOf(line);
      if (record !== undefined && !records.has(record)) records.set(record, line);
    }
  }
  return records;
}

export function sumOfLines(files: ChangedFile[]): LineCounts {
  const sum = (kind: keyof LineCounts): number => sumBy(files, (file) => file[kind]);
  return { covered: sum('covered'), uncovered: sum('uncovered'), unmeasured: sum('unmeasured'), stale: sum('stale') };
}

export function totalOf({ covered, uncovered, unmeasured, stale }: LineCounts): number {
  return covered + uncovered + unmeasured + stale;
}
