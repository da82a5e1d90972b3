// The few targets that `heal status` leads with. While nothing has changed, they are not worked out again.
import type { Project } from '../config/project.ts';
import type { Finding } from '../findings/finding.ts';
import type { Snapshot } from '../indexer/snapshot.ts';
import { openCache, writeCache } from '../store/cache.ts';
import { unnoticedSignature } from '../store/unnoticed.ts';
import type { Target } from './target.ts';

/** `scope` is a tracked file or folder; the root is the empty folder. */
export async function leadingTargets(
  project: Project,
  snapshot: Snapshot,
  findings: Finding[],
  { top, scope }: { top: number; scope: string },
): Promise<Target[]> {
  const bookmark = snapshot.origin?.bookmark;
  const label = JSON.stringify([top, scope, bookmark, unnoticedSignature(project.repository)]);
  const entry = openCache<string, Target[]>(project.repository, 'leading');
  const known = bookmark && entry?.label === label ? entry.read() : undefined;
  if (known) return known;
  const { rankTargets } = await import('./rank.ts');
  const { targets } = await rankTargets(project, snapshot, findings, { top, within: scope });
  writeCache(project.repository, 'leading', targets, label);
  return targets;
}
