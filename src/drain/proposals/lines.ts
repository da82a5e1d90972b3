import { diffArrays } from 'diff';

function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** For each line of `after`, whether `before` lacks it. */
function addedLines(before: string, after: string): boolean[] {
  return diffArrays(linesOf(before), linesOf(after))
    .filter(({ removed }) => !removed)
    .flatMap(({ value, added }) => value.map(() => added));
}

interface Hunk {
  /** The index of its first line in the old text. */
  start: number;
  old: string[];
  replacement: string[];
}

/** The whole of both texts in order. An unchanged stretch is a hunk that replaces itself. */
function hunksOf(from: string, to: string): Hunk[] {
  const hunks: Hunk[] = [];
  let start = 0;
  let open: Hunk | undefined;
  for (const { value, added, removed } of diffArrays(linesOf(from), linesOf(to))) {
    const changed = added || removed;
    const hunk = changed && open ? open : { start, old: [], replacement: [] };
    if (hunk !== open) hunks.push(hunk);
    if (!added) hunk.old = hunk.old.concat(value);
    if (!removed) hunk.replacement = hunk.replacement.concat(value);
    if (!added) start += value.length;
    open = changed ? hunk : undefined;
  }
  return hunks;
}

/** `after`, with those of a formatter's changes that touch nothing of `before`. */
export function formatOnlyNewText(before: string, after: string, formatted: string): string {
  const added = addedLines(before, after);
  const isNew = ({ start, old }: Hunk): boolean =>
    old.length > 0 ? old.every((_, offset) => added[start + offset]) : Boolean(added[start - 1] || added[start]);
  return hunksOf(after, formatted)
    .flatMap(splitUp)
    .flatMap((hunk) => (isNew(hunk) ? hunk.replacement : hunk.old))
    .join('');
}

/** Formatters move little but spaces, quotes and separators. A hunk parts wherever both sides have the same rest. */
function splitUp({ start, old, replacement }: Hunk): Hunk[] {
  const essence = (lines: string[]): string => lines.join('').replace(/[\s'";,]/g, '');
  const hunks: Hunk[] = [];
  let open: Hunk = { start, old: [], replacement: [] };
  let next = 0;
  for (const line of old) {
    open.old.push(line);
    const wanted = essence(open.old);
    const isBlank = wanted === '' && replacement[next]?.trim() === '';
    if (isBlank) open.replacement.push(replacement[next++] ?? '');
    while (next < replacement.length && essence(open.replacement).length < wanted.length) {
      open.replacement.push(replacement[next++] ?? '');
    }
    if (essence(open.replacement) !== wanted) continue;
    hunks.push(open);
    open = { start: open.start + open.old.length, old: [], replacement: [] };
  }
  return [...hunks, { ...open, replacement: [...open.replacement, ...replacement.slice(next)] }];
}

/** For each line of `from`, its index in `to`, if it is still there. */
function survivors(from: string, to: string): (number | undefined)[] {
  let index = 0;
  return diffArrays(linesOf(from), linesOf(to)).flatMap(({ value, added, removed }) => {
    if (removed) return value.map(() => undefined);
    const indexes = value.map(() => index++);
    return added ? [] : indexes;
  });
}

/** Where a 1-based line of `from` stands in `to`. */
export function movedLine(from: string, to: string, line: number): number | undefined {
  const index = survivors(from, to)[line - 1];
  return index === undefined ? undefined : index + 1;
}

/** Makes the change from `before` to `after` in `onto`, which also grew out of `before`. Undefined when they clash. */
export function carryChange(before: string, after: string, onto: string): string | undefined {
  const places = survivors(before, onto);
  const lines = linesOf(onto);
  for (const { start, old, replacement } of hunksOf(before, after).reverse()) {
    if (old.join('') === replacement.join('')) continue;
    const at = start === places.length ? lines.length : places[start];
    if (at === undefined || old.some((_, offset) => places[start + offset] !== at + offset)) return undefined;
    lines.splice(at, old.length, ...replacement);
  }
  return lines.join('');
}
