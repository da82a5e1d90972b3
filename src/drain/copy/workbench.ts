import fs from 'node:fs';
import path from 'node:path';
import type { Project } from '../../config/project.ts';
import type { Confinement } from '../../runners/confinement/confinement.ts';
import { type Scratch, createScratch } from '../../runners/scratch/scratch.ts';
import { type Tracker, trackCopy } from './tracker.ts';

/** A scratch copy that can be put back, and a folder beside it. One job works on it at a time. */
export interface Workbench extends Tracker {
  scratch: Scratch;
  aside: string;
  /** How long it took to make. */
  openingMs: number;
}

export async function openWorkbench(project: Project, confinement?: Confinement): Promise<Workbench> {
  const start = Date.now();
  const scratch = await createScratch(project, confinement);
  const aside = fs.mkdtempSync(path.join(scratch.cache, 'aside-'));
  const tracker = await trackCopy(project.repository, scratch.root, path.join(scratch.vault, 'tracker.git'));
  return { ...tracker, scratch, aside, openingMs: Date.now() - start };
}
