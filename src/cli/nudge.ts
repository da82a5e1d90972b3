// The hook's whole path. It loads as little as it can, and whatever goes wrong costs the commit one line.
import fs from 'node:fs';
import { openProject } from '../config/project.ts';
import { tally } from '../findings/tally.ts';
import { isCoverageOn } from '../indexer/measure.ts';
import { snapshotWithoutWaiting } from '../indexer/without-waiting.ts';
import { INDEXING, renderNudge } from '../output/nudge.ts';
import { printable } from '../output/terminal.ts';
import { toHealError } from '../system/errors.ts';
import { justChangedGap } from '../targets/just-changed.ts';

export async function nudge(folder: string): Promise<void> {
  const text = await compose(folder).catch((error: unknown) => {
    if (process.env.HEAL_DEBUG === '1') console.error(error);
    const { message, hint } = toHealError(error);
    return printable(`heal: ${message} ${hint}`.replace(/\s*\n\s*/g, ' '));
  });
  try {
    // process.stdout would first load the stream modules. Windows' console needs it to show UTF-8.
    if (process.platform === 'win32') process.stdout.write(`${text}\n`);
    else fs.writeSync(1, `${text}\n`);
  } catch {
    // Nobody is reading.
  }
}

async function compose(folder: string): Promise<string> {
  const project = openProject(folder);
  // The refresh starts last: it may begin by emptying the report.
  const snapshot = await snapshotWithoutWaiting(project).finally(async () => {
    if (project.config.features.test.coverage.post_commit_refresh === undefined) return;
    (await import('../setup/refresh.ts')).startApprovedRefresh(project);
  });
  if (!snapshot) return INDEXING;
  // git works out the commit's patch while the findings are counted.
  const changedGap = justChangedGap(project, snapshot);
  const counts = tally(project, snapshot);
  return renderNudge(counts, isCoverageOn(project) ? snapshot.reports.found : undefined, await changedGap);
}
