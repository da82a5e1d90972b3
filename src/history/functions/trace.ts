// Asks git for just the patches that some files' ranges need, and follows the ranges through them.
import { availableParallelism } from 'node:os';
import type { CommitLog } from '../commit-log.ts';
import type { CommitNode } from '../reader.ts';
import { type Front, type PatchesByCommit, followTrails } from './carry.ts';
import { type Edge, readCommitPatches } from './patches.ts';
import type { LineRange } from './ranges.ts';

/** Keeps a command line under every system's limit, and git's matching of paths quick. */
const PATH_CHARACTERS_PER_RUN = 24_000;

export interface FileRanges {
  path: string;
  ranges: LineRange[];
}

/**
 * For each file and each of its ranges at the log's head, the non-merge commits in `log` that changed it, newest
 * first. `graph` holds at least the log's commits, children before parents.
 */
export async function traceRanges(
  root: string,
  log: CommitLog,
  graph: CommitNode[],
  files: FileRanges[],
): Promise<string[][][]> {
  const logged = new Set(log.commits.map(({ sha }) => sha));
  const nodes = graph.filter(({ sha }) => logged.has(sha));
  const trails = new Map(
    files.map(({ path, ranges }) => [path, ranges.map(({ start, end }) => ({ start, end, commits: [] }))]),
  );
  for (const batch of inBatches([...trails.keys()], formerNames(log))) {
    const front: Front = new Map(batch.paths.map((path) => [path, [...(trails.get(path) ?? [])]]));
    followTrails(nodes, await patchesOf(root, log, nodes, batch.names), front);
  }
  return [...trails.values()].map((ofFile) => ofFile.map(({ commits }) => commits));
}

/** Every name that a file has had, its present one included. */
function formerNames({ paths, commits }: CommitLog): (path: string) => string[] {
  const former = new Map<string, string[]>();
  for (const [from, to] of commits.flatMap(({ renames }) => renames ?? [])) {
    const [oldName = '', newName = ''] = [paths[from], paths[to]];
    former.set(newName, [...new Set([oldName, ...(former.get(oldName) ?? []), ...(former.get(newName) ?? [])])]);
  }
  return (path) => [path, ...(former.get(path) ?? [])];
}

export interface PathBatch {
  paths: string[];
  names: Set<string>;
}

/** A file's names stay in one batch, because git sees a rename only when it is given both. */
export function inBatches(paths: string[], namesOf = (path: string): string[] => [path]): PathBatch[] {
  const batches: PathBatch[] = [];
  let room = 0;
  for (const path of paths) {
    if (room <= 0) {
      batches.push({ paths: [], names: new Set() });
      room = PATH_CHARACTERS_PER_RUN;
    }
    batches.at(-1)?.paths.push(path);
    for (const name of namesOf(path)) {
      batches.at(-1)?.names.add(name);
      room -= name.length + 1;
    }
  }
  return batches;
}

/** The log says which ordinary commits changed these names. It does not know what merges did, so all are read. */
async function patchesOf(
  root: string,
  log: CommitLog,
  nodes: CommitNode[],
  names: Set<string>,
): Promise<PatchesByCommit> {
  const isFollowed = (path: number): boolean => names.has(log.paths[path] ?? '');
  const changing = log.commits.filter(
    ({ changed, renames }) => changed.some(isFollowed) || renames?.some(([, to]) => isFollowed(to)),
  );
  if (changing.length === 0) return new Map();
  const wanted = new Set(changing.map(({ sha }) => sha));
  const edges = nodes.flatMap(({ sha, parents }): Edge[] => {
    if (parents.length > 1) return parents.map((parent) => [sha, parent]);
    return wanted.has(sha) ? [[sha]] : [];
  });
  const patches = (
    await Promise.all(shareOut(edges).map((share) => readCommitPatches(root, share, [...names])))
  ).flat();
  const byCommit: PatchesByCommit = new Map();
  edges.forEach(([sha], position) => byCommit.set(sha, [...(byCommit.get(sha) ?? []), patches[position] ?? []]));
  return byCommit;
}

const EDGES_WORTH_A_PROCESS = 200;
const MOST_PROCESSES = 4;

/** Neighbours stay together, since git keeps the versions that it has just unpacked. */
function shareOut(edges: Edge[]): Edge[][] {
  const shares = Math.min(availableParallelism(), MOST_PROCESSES, Math.ceil(edges.length / EDGES_WORTH_A_PROCESS));
  const size = Math.ceil(edges.length / shares);
  return Array.from({ length: shares }, (_, share) => edges.slice(share * size, (share + 1) * size));
}
