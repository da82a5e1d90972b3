import type { TextRange } from './term.ts';

export interface Splice extends TextRange {
  text: string;
}

/** The splices must not overlap. */
export function applySplices(text: string, splices: Splice[]): string {
  return splices
    .toSorted((a, b) => b.start - a.start)
    .reduce((result, splice) => result.slice(0, splice.start) + splice.text + result.slice(splice.end), text);
}

/**
 * Takes items out of a list of statements or names. Of the two gaps around each run of them one stays: the one that
 * `gapBetween` gives, else the taller, so that groups stay apart.
 */
export function removeItems<Item extends TextRange>(
  text: string,
  items: Item[],
  isDropped: (item: Item) => boolean,
  gapBetween?: (previous: Item, next: Item) => string | undefined,
): Splice[] {
  return items.flatMap((first, at) => {
    const previous = items[at - 1];
    if (!isDropped(first) || (previous && isDropped(previous))) return [];
    const kept = items.findIndex((item, index) => index > at && !isDropped(item));
    const next = items[kept];
    const last = items[(next ? kept : items.length) - 1] ?? first;
    if (!next) return { start: previous?.end ?? text.slice(0, first.start).trimEnd().length, end: last.end, text: '' };
    if (!previous) return { start: first.start, end: next.start, text: '' };
    const [above, below] = [text.slice(previous.end, first.start), text.slice(last.end, next.start)];
    const taller = above.split('\n').length > below.split('\n').length ? above : below;
    return { start: previous.end, end: next.start, text: gapBetween?.(previous, next) ?? taller };
  });
}
