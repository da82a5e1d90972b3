// What is set aside, placed in its files so that the page can find it and leave it out of their risk.
import type { Snapshot } from '../../indexer/snapshot.ts';
import { groupBy } from '../../system/collections.ts';
import { placedCoverage } from '../../targets/gaps.ts';
import type { Ranking } from '../../targets/rank.ts';
import { linesOf, targetName } from '../../targets/target.ts';
import { printable } from '../terminal.ts';
import type { PageAside, PageFile } from './data.ts';

export interface PlacedAside {
  entries: PageAside[];
  /** By path. */
  marks: Map<string, Pick<PageFile, 'aside' | 'linesAside'>>;
}

export async function placeSetAside(root: string, snapshot: Snapshot, ranking: Ranking): Promise<PlacedAside> {
  const targetsOf = groupBy(ranking.targets, ({ file }) => file);
  const asideOf = groupBy(ranking.set_aside, ({ target }) => pathIn(target, snapshot));
  // A file that is not the product may have no gap, or lie beyond what the ranking read.
  for (const { path, aside, hasCode } of snapshot.files) {
    if (aside !== undefined && hasCode && !asideOf.has(path)) asideOf.set(path, [{ target: path, reason: aside }]);
  }
  const files = snapshot.files.filter(({ path }) => asideOf.has(path));
  const outlines = await snapshot.outlinesOf(files);
  const placed: PlacedAside = { entries: [], marks: new Map() };
  for (const [at, file] of files.entries()) {
    const functions = new Map(outlines[at]?.functions.map((fn) => [targetName(file.path, fn.symbol), fn]));
    const entries = (asideOf.get(file.path) ?? []).map(({ target, reason }): PageAside => {
      const fn = functions.get(target);
      return {
        name: printable(target),
        file: printable(file.path),
        symbol: target === file.path ? null : printable(target.slice(file.path.length + 1)),
        lines: target === file.path ? [1, file.lineCount] : [fn?.start ?? 0, fn?.end ?? 0],
        reason: printable(reason),
      };
    });
    placed.entries.push(...entries);
    const whole = file.aside ?? entries.find(({ symbol }) => symbol === null)?.reason;
    if (whole !== undefined) {
      placed.marks.set(file.path, { aside: printable(whole) });
      continue;
    }
    const wanted = new Set(targetsOf.get(file.path)?.flatMap((target) => linesOf(target, 'line')));
    const isAside = (line: number): boolean =>
      !wanted.has(line) && entries.some(({ lines: [first, last] }) => first <= line && line <= last);
    const missed = (await placedCoverage(root, snapshot, file))?.missedLines ?? [];
    placed.marks.set(file.path, { linesAside: missed.filter(isAside).length });
  }
  return placed;
}

/** A path may hold a colon, and so may a symbol. */
function pathIn(target: string, snapshot: Snapshot): string {
  let path = target;
  while (!snapshot.fileAt(path) && path.includes(':')) path = path.slice(0, path.lastIndexOf(':'));
  return path;
}
