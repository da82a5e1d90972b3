// The functions whose code one commit wrote or changed.
import type { Hunk } from '../history/functions/patches.ts';
import type { Revision } from '../indexer/revisions.ts';
import type { IndexedFile, QuickSnapshot } from '../indexer/snapshot.ts';
import { isRemark } from '../languages/mentions.ts';
import type { FunctionOutline } from '../languages/outline.ts';
import { ownName } from '../languages/symbols.ts';
import { sumBy } from '../system/collections.ts';
import { compareText } from '../system/paths.ts';
import { changedBy } from './own-lines.ts';

export interface EditedFunction {
  file: IndexedFile;
  fn: FunctionOutline;
  /** Itself, unless it lies in a function that has to run first. */
  outermost: FunctionOutline;
  isNew: boolean;
}

export interface EditedFile {
  file: IndexedFile;
  revision: Revision;
  all: readonly FunctionOutline[];
  edited: EditedFunction[];
}

/** The files with most to test come first. A function that only moved is left out. */
export function editedFunctions(
  revisions: Revision[],
  snapshot: QuickSnapshot,
  linesOf: (path: string) => string[],
): EditedFile[] {
  const countNamed = (side: 'before' | 'after', { symbol }: FunctionOutline): number =>
    sumBy(
      revisions,
      (revision) => revision[side]?.functions.filter((fn) => ownName(fn.symbol) === ownName(symbol)).length ?? 0,
    );
  const files = revisions.flatMap((revision): EditedFile[] => {
    const { after, hunks } = revision;
    const file = after && snapshot.fileAt(after.file.path);
    // After a commit of part of a file, the patch's lines are not those on disk.
    if (file?.role !== 'source' || file.aside !== undefined || file.contentId !== after?.file.contentId) return [];
    const all = after.functions.filter(({ closure }) => !closure);
    const ofCode = hunks.filter(
      ({ newStart, newEnd }) =>
        newStart === newEnd ||
        !linesOf(file.path)
          .slice(newStart - 1, newEnd - 1)
          .every(isRemark),
    );
    const edited = [...changedBy(ofCode, all)].flatMap((fn) => {
      const isWritten = isMostlyAdded(fn, hunks);
      const isNew = isWritten && countNamed('after', fn) > countNamed('before', fn);
      if (isWritten && !isNew && !isRewritten(fn, revision)) return [];
      return [{ file, fn, isNew, outermost: outermostAt(all, fn.start) ?? fn }];
    });
    return edited.length > 0 ? [{ file, revision, all, edited }] : [];
  });
  const weightOf = ({ file: { coverage }, edited }: EditedFile): number => {
    const missed = coverage ? 1 - coverage.lines_hit / Math.max(1, coverage.lines_found) : 1;
    return sumBy(edited, ({ fn, isNew }) => fn.ccn * (isNew ? 1 : missed));
  };
  return files.sort((a, b) => weightOf(b) - weightOf(a) || compareText(a.file.path, b.file.path));
}

/** The function that a caller enters to get to a line. A route's handler is entered by itself, wherever it stands. */
export function outermostAt(functions: readonly FunctionOutline[], line: number): FunctionOutline | undefined {
  const around = functions.filter(({ start, end }) => start <= line && line <= end);
  return around.findLast(({ label }) => label) ?? around[0];
}

function isMostlyAdded({ start, end }: FunctionOutline, hunks: Hunk[]): boolean {
  const added = sumBy(hunks, ({ newStart, newEnd }) =>
    Math.max(0, Math.min(newEnd, end + 1) - Math.max(newStart, start)),
  );
  return added * 2 > end - start + 1;
}

/** Whether it stands where its earlier self stood. */
function isRewritten(fn: FunctionOutline, { before, hunks }: Revision): boolean {
  const old = before?.functions.find(({ symbol }) => symbol === fn.symbol);
  return hunks.some(
    ({ oldStart, oldEnd, newStart, newEnd }) =>
      old && oldStart <= old.end + 1 && oldEnd > old.start && newStart <= fn.end && newEnd > fn.start,
  );
}
