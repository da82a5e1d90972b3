// The function with the largest known gap among those that HEAD's commit changed. A commit waits for this, so it
// reads one patch and follows no history.
import type { Project } from '../config/project.ts';
import type { FileCoverage } from '../coverage/file-coverage.ts';
import { marksById } from '../findings/marks.ts';
import { type FilePatch, readCommitPatches } from '../history/functions/patches.ts';
import { type IndexedFile, type QuickSnapshot, isStale } from '../indexer/snapshot.ts';
import { findingId } from '../store/marks.ts';
import { HealError } from '../system/errors.ts';
import { compareText } from '../system/paths.ts';
import { coverageByFunction, gapLines, hasGap, placedCoverage, withoutForeign } from './gaps.ts';
import { changedBy, ownersOf } from './own-lines.ts';
import { reasonToSetAside } from './set-aside.ts';
import { targetName } from './target.ts';
import { traitsReader } from './traits.ts';

export interface ChangedGap {
  target: string;
  symbol: string;
  /** How many of its lines never run or have an untaken branch. */
  lines: number;
}

const MOST_FILES = 4;

export async function justChangedGap(
  { repository, config }: Project,
  snapshot: QuickSnapshot,
  changedByHead: string[],
): Promise<ChangedGap | undefined> {
  const { head } = snapshot.history;
  const accepted = marksById({ config, snapshot }, snapshot.acceptances);
  const missed = ({ coverage }: IndexedFile): number => (coverage ? coverage.lines_found - coverage.lines_hit : 0);
  const files = changedByHead
    .flatMap((path) => snapshot.fileAt(path) ?? [])
    .filter((file) => hasGap(file) && file.ccn > 0)
    .filter(({ path }) => !accepted.has(findingId({ metric: 'coverage_pct', file: path })))
    .sort((a, b) => missed(b) - missed(a) || compareText(a.path, b.path))
    .slice(0, MOST_FILES);
  if (!head || files.length === 0) return undefined;

  const patches = await patchesOf(repository.root, head.sha, files);
  const changed = await Promise.all(files.map((file) => changedGaps(repository.root, snapshot, file, patches)));
  const traits = traitsReader(repository);
  for (const { file, symbol, coverage } of changed.flat().sort((a, b) => b.size - a.size)) {
    const found = await traits.of(file, (await snapshot.outlineOf(file.path))?.functions ?? []);
    if (reasonToSetAside(symbol, coverage, found)) continue;
    return {
      target: targetName(file.path, symbol),
      symbol,
      lines: gapLines(withoutForeign(coverage, found.foreign)).length,
    };
  }
  return undefined;
}

/** None where a partial clone lacks the earlier content. */
async function patchesOf(root: string, commit: string, files: IndexedFile[]): Promise<FilePatch[]> {
  try {
    return (
      await readCommitPatches(
        root,
        [[commit]],
        files.map(({ path }) => path),
      )
    ).flat();
  } catch (error) {
    if (error instanceof HealError) return [];
    throw error;
  }
}

async function changedGaps(
  root: string,
  snapshot: QuickSnapshot,
  file: IndexedFile,
  patches: FilePatch[],
): Promise<{ file: IndexedFile; symbol: string; coverage: FileCoverage; size: number }[]> {
  const { ids, hunks = [] } = patches.find(({ to }) => to === file.path) ?? {};
  // After a commit of part of a file, the patch's lines are not those on disk.
  if (!ids?.[1].startsWith(file.contentId)) return [];
  const wasMeasuredBefore = isStale(file) && file.measuredContentId && ids[0].startsWith(file.measuredContentId);
  const [placed, outline] = await Promise.all([
    placedCoverage(root, snapshot, file, wasMeasuredBefore ? hunks : undefined),
    snapshot.outlineOf(file.path),
  ]);
  if (!placed || !outline) return [];
  const coverageOf = coverageByFunction(placed, ownersOf(outline.functions));
  return [...changedBy(hunks, outline.functions)].flatMap((fn) => {
    const coverage = coverageOf(fn);
    const size = gapLines(coverage).length;
    return size > 0 ? [{ file, symbol: fn.symbol, coverage, size }] : [];
  });
}
