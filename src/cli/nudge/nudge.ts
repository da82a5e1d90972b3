// The hook's whole path. It loads as little as it can, and whatever goes wrong costs the commit one line.
import fs from 'node:fs';
import { type Project, openProject } from '../../config/project.ts';
import type { Effort } from '../../indexer/effort.ts';
import { isCoverageOn } from '../../indexer/measure.ts';
import { withoutWaiting } from '../../indexer/without-waiting.ts';
import { INDEXING, type Nudge, renderNudge } from '../../output/nudge.ts';
import { printable } from '../../output/terminal.ts';
import { toHealError } from '../../system/errors.ts';
import { nudgeByShortcut } from './shortcut.ts';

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
  try {
    const found = await withoutWaiting(project, (effort) => workOut(project, effort));
    return found ? renderNudge(found, isCoverageOn(project)) : INDEXING;
  } finally {
    // The refresh starts last: it may begin by emptying the report.
    if (project.config.features.test.coverage.post_commit_refresh !== undefined) {
      (await import('../../setup/refresh.ts')).startApprovedRefresh(project);
    }
  }
}

async function workOut(project: Project, effort: Effort): Promise<Nudge> {
  // A damaged cache is the full run's to rebuild, and any other fault is its to report.
  const quick = await nudgeByShortcut(project, effort).catch(() => undefined);
  return quick ?? (await import('./in-full.ts')).nudgeInFull(project, effort);
}
