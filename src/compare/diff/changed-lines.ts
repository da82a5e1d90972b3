import type { FilePatch } from '../../history/functions/patches.ts';
import { type Snapshot, isStale } from '../../indexer/snapshot.ts';
import { sumBy } from '../../system/collections.ts';
import type { ChangedFile, LineCounts } from './document.ts';

const NONE: LineCounts = { covered: 0, uncovered: 0, unmeasured: 0, stale: 0 };

export async function changedFilesOf(snapshot: Snapshot, patches: Map<string, FilePatch>): Promise<ChangedFile[]> {
  const changed: ChangedFile[] = [];
  for (const file of snapshot.files.filter(({ role, hasCode }) => role === 'source' && hasCode)) {
    const hunks = patches.get(file.path)?.hunks ?? [];
    const written = sumBy(hunks, ({ newStart, newEnd }) => newEnd - newStart);
    if (written === 0) continue;
    const entry = { file: file.path, ...NONE, uncovered_lines: [] };
    const lines = await snapshot.coverageOf(file.path);
    if (!lines || isStale(file)) {
      // A stale report's line numbers are those of other content, so they cannot tell which lines count.
      changed.push({ ...entry, [lines ? 'stale' : 'unmeasured']: written });
      continue;
    }
    const isWritten = (line: number): boolean =>
      hunks.some(({ newStart, newEnd }) => newStart <= line && line < newEnd);
    const [hit, missed] = [lines.hitLines.filter(isWritten), lines.missedLines.filter(isWritten)];
    if (hit.length + missed.length === 0) continue;
    changed.push({ ...entry, covered: hit.length, uncovered: missed.length, uncovered_lines: missed });
  }
  return changed;
}

export function sumOfLines(files: ChangedFile[]): LineCounts {
  const sum = (kind: keyof LineCounts): number => sumBy(files, (file) => file[kind]);
  return { covered: sum('covered'), uncovered: sum('uncovered'), unmeasured: sum('unmeasured'), stale: sum('stale') };
}

export function totalOf({ covered, uncovered, unmeasured, stale }: LineCounts): number {
  return covered + uncovered + unmeasured + stale;
}
