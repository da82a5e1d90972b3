// Work for a commit that is waiting: quickly, or else later.
import fs from 'node:fs';
import path from 'node:path';
import type { Project } from '../config/project.ts';
import { cacheFile } from '../store/cache.ts';
import { startDetached } from '../system/detached.ts';
import { statIfPresent } from '../system/files.ts';
import type { Effort } from './effort.ts';

const MOST_MS = 400;
/** git's index takes about 90 bytes a file, so this is some 1,000 files: too many even to list while a commit waits. */
const LARGE_GIT_INDEX = 90_000;

class TooSlow extends Error {}

/** Undefined when it would take long. The index is then brought up to date in the background. */
export async function withoutWaiting<Result>(
  { repository }: Project,
  work: (effort: Effort) => Promise<Result>,
): Promise<Result | undefined> {
  const isCold = !fs.existsSync(cacheFile(repository, 'files'));
  let spent =
    isCold && (statIfPresent(path.join(repository.gitDir, 'index'))?.size ?? 0) > LARGE_GIT_INDEX ? Infinity : 0;
  const expect = (milliseconds: number): void => {
    if ((spent += milliseconds) > MOST_MS) throw new TooSlow();
  };
  try {
    expect(0);
    return await work({ expect, progress: () => undefined });
  } catch (error) {
    if (!(error instanceof TooSlow)) throw error;
    startDetached('index-in-background', repository.root);
    return undefined;
  }
}
