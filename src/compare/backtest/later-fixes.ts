// Where the fixes after a cut landed. A function is known again by its symbol, and its file through renames.
import { type Edge, readCommitPatches } from '../../history/functions/patches.ts';
import { inBatches } from '../../history/functions/trace.ts';
import { makesPairs } from '../../history/pairs.ts';
import { changedBy } from '../../targets/own-lines.ts';
import { targetName } from '../../targets/target.ts';
import type { Cut } from './cuts.ts';
import { type Replay, isParsedSource } from './replay.ts';

/** For each fix commit of the next period, the functions that it changed, under their file's name at the cut. */
export async function laterFixes(replay: Replay, { known: { paths }, next }: Cut): Promise<string[][]> {
  const fixes = next.filter((commit) => replay.messages.get(commit.sha)?.fix && makesPairs(commit));
  const namesAtCut = new Map<string, string>();
  const moved = new Set<string>();
  for (const [from, to] of next.flatMap(({ renames }) => renames ?? [])) {
    const [oldName = '', newName = ''] = [paths[from], paths[to]];
    namesAtCut.set(newName, namesAtCut.get(oldName) ?? oldName);
    moved.add(oldName);
  }
  const changed = fixes.flatMap((fix) => fix.changed.map((path) => paths[path] ?? ''));
  const sources = [...new Set([...changed, ...moved])].filter((path) => isParsedSource(replay.rules, path));
  const edges = fixes.map(({ sha }): Edge => [sha]);
  const functions = fixes.map((): string[] => []);
  for (const batch of inBatches(sources)) {
    const versions = (await readCommitPatches(replay.root, edges, batch.paths)).flatMap((patches, fix) =>
      patches.flatMap(({ from, to, ids, hunks }) => (from && to && ids ? [{ path: to, id: ids[1], hunks, fix }] : [])),
    );
    const files = await replay.readOld(versions);
    versions.forEach(({ path, hunks, fix }, position) => {
      for (const { symbol } of changedBy(hunks, files[position]?.functions ?? [])) {
        functions[fix]?.push(targetName(namesAtCut.get(path) ?? path, symbol));
      }
    });
  }
  return functions;
}
