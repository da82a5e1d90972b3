import { type Project, openProject } from '../config/project.ts';
import type { Effort } from '../indexer/effort.ts';
import { isCoverageOn } from '../indexer/measure.ts';
import { withoutWaiting } from '../indexer/without-waiting.ts';
import { INDEXING, type Nudge, renderNudge } from '../output/nudge.ts';
import { nudgeByShortcut } from '../nudge/shortcut.ts';

/** The text after a commit. It takes no call: it is over in a moment, and its background work is meant to outlive it. */
export async function nudge(folder: string): Promise<string> {
  const project = openProject(folder);
  try {
    const found = await withoutWaiting(project, (effort) => workOut(project, effort));
    return found ? renderNudge(found, isCoverageOn(project)) : INDEXING;
  } finally {
    // The refresh starts last: it may begin by emptying the report.
    if (project.config.features.test.coverage.post_commit_refresh !== undefined) {
      (await import('../setup/refresh.ts')).startApprovedRefresh(project);
    }
  }
}

async function workOut(project: Project, effort: Effort): Promise<Nudge> {
  // A damaged cache is the full run's to rebuild, and any other fault is its to report.
  const quick = await nudgeByShortcut(project, effort).catch(() => undefined);
  return quick ?? (await import('../nudge/in-full.ts')).nudgeInFull(project, effort);
}
