import type { Project } from '../config/project.ts';
import { shiftsIn } from '../findings/shifts.ts';
import type { FilePatch } from '../history/functions/patches.ts';
import { isCoverageOn } from '../indexer/measure.ts';
import { revisionsOf } from '../indexer/revisions.ts';
import type { QuickSnapshot } from '../indexer/snapshot.ts';
import type { CommitNews } from '../output/nudge.ts';
import { justChanged } from '../targets/just-changed.ts';

/** What there is to say about HEAD's commit, from its patches. */
export async function newsOf(
  project: Project,
  snapshot: QuickSnapshot,
  patches: Promise<FilePatch[]>,
): Promise<CommitNews> {
  const revisions = await revisionsOf(project, snapshot, await patches);
  return {
    ...(isCoverageOn(project) && (await justChanged(project, snapshot, revisions))),
    shifts: shiftsIn({ config: project.config, snapshot }, revisions),
  };
}
