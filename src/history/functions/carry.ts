// In: the commit graph, its patches, and ranges of lines at its head. Out: the commits that changed each range.
// The rules are those of `git log -L`, for all ranges in one pass.
import type { CommitNode } from '../reader.ts';
import type { FilePatch } from './patches.ts';
import { type LineRange, carryBack, isTouched } from './ranges.ts';

/** A range on its way back through history. Its copies on different branches share one list. */
export interface Trail extends LineRange {
  /** Newest first. */
  commits: string[];
}

/** The trails that have reached one commit, by their path there. */
export type Front = Map<string, Trail[]>;

/** For each commit, its patches against each parent in turn. A commit that is left out changed no followed file. */
export type PatchesByCommit = Map<string, FilePatch[][]>;

/** Fills in the `commits` of the trails in `atHead`. `graph` has children before parents. */
export function followTrails(graph: CommitNode[], patches: PatchesByCommit, atHead: Front): void {
  const fronts = new Map<string | undefined, Front>([[graph[0]?.sha, atHead]]);
  for (const { sha, parents } of graph) {
    const front = fronts.get(sha);
    if (!front) continue;
    fronts.delete(sha);
    const sides = patches.get(sha);
    const moved = sides ? stepBack(sha, front, sides) : [];
    // What the commit left alone is still in `front`, and goes to the first parent.
    for (const [side, trails] of [[0, front] as const, ...moved.entries()]) {
      if (trails.size > 0) fronts.set(parents[side], join(fronts.get(parents[side]), trails));
    }
  }
}

/** Takes the trails of changed files out of `front`, and gives them as they stood in each parent. */
function stepBack(sha: string, front: Front, sides: FilePatch[][]): Front[] {
  const moved = sides.map((): Front => new Map());
  for (const { to: path } of sides[0] ?? []) {
    const trails = path === undefined ? undefined : front.get(path);
    if (path === undefined || !trails) continue;
    front.delete(path);
    const patches = sides.map((side) => side.find(({ to }) => to === path) ?? { from: path, to: path, hunks: [] });
    for (const trail of trails) {
      const untouched = patches.findIndex(({ hunks }) => !isTouched(hunks, trail));
      if (untouched < 0 && sides.length === 1 && trail.commits.at(-1) !== sha) trail.commits.push(sha);
      patches.forEach((patch, side) => (untouched < 0 || side === untouched) && passOn(trail, patch, moved[side]));
    }
  }
  return moved;
}

function passOn(trail: Trail, { from, hunks }: FilePatch, front: Front | undefined): void {
  const before = carryBack(hunks, trail);
  if (from === undefined || !before) return;
  const trails = front?.get(from) ?? [];
  trails.push({ start: before.start, end: before.end, commits: trail.commits });
  front?.set(from, trails);
}

function join(one: Front | undefined, other: Front): Front {
  if (!one) return other;
  const [smaller, larger] = one.size < other.size ? [one, other] : [other, one];
  for (const [path, trails] of smaller) {
    const waiting = larger.get(path);
    larger.set(path, waiting ? coalesce([...waiting, ...trails]) : trails);
  }
  return larger;
}

/** Copies of one trail become one again where their branches meet, or each merge would double them. */
function coalesce(trails: Trail[]): Trail[] {
  const latest = new Map<string[], Trail>();
  return trails
    .sort((a, b) => a.start - b.start)
    .filter((trail) => {
      const twin = latest.get(trail.commits);
      if (twin && trail.start <= twin.end + 1) twin.end = Math.max(twin.end, trail.end);
      else latest.set(trail.commits, trail);
      return latest.get(trail.commits) === trail;
    });
}
