// What stands between an edit and the user's working tree.
import fs from 'node:fs';
import path from 'node:path';
import { errnoOf } from '../../system/errors.ts';
import { git, splitFields } from '../../system/git.ts';
import { type Edit, bytesOf } from '../proposals/edits.ts';

export interface Obstacle {
  reason: 'changed_meanwhile' | 'unsafe_path';
  detail: string;
}

/** `edits` must start from what the tree held when it was copied, or from what has landed since. */
export async function findObstacle(root: string, edits: Edit[]): Promise<Obstacle | undefined> {
  const onDisk = obstacleOnDisk(root, edits);
  if (onDisk) return onDisk;
  const [ignored] = await ignoredPaths(root, edits);
  if (ignored === undefined) return undefined;
  return { reason: 'unsafe_path', detail: `git ignores ${ignored}, and nothing lands on an ignored path.` };
}

/** Synchronous, so that nothing comes between this look and the write after it. */
export function obstacleOnDisk(root: string, edits: Edit[]): Obstacle | undefined {
  for (const edit of edits) {
    const detail = unsafeWay(root, edit.path);
    if (detail) return { reason: 'unsafe_path', detail };
    if (!isAsBefore(root, edit)) {
      return { reason: 'changed_meanwhile', detail: `${edit.path} changed during the run, and was left as it is.` };
    }
  }
  return undefined;
}

function unsafeWay(root: string, file: string): string | undefined {
  const segments = file.split('/');
  for (const way of segments.map((_, index) => segments.slice(0, index + 1).join('/'))) {
    const stats = fs.lstatSync(path.join(root, way), { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (stats.isSymbolicLink()) return `${way} is a link, and nothing lands through one.`;
    if (way === file) return stats.isFile() ? undefined : `${way} is not a regular file.`;
    if (!stats.isDirectory()) return `${way} is not a folder.`;
    if (fs.existsSync(path.join(root, way, '.git'))) return `${way} belongs to another repository.`;
  }
  return undefined;
}

function isAsBefore(root: string, edit: Edit): boolean {
  const before = bytesOf(edit, 'before');
  try {
    const now = fs.readFileSync(path.join(root, edit.path));
    return before?.equals(now) ?? false;
  } catch (error) {
    if (errnoOf(error) === 'ENOENT') return before === undefined;
    throw error;
  }
}

async function ignoredPaths(root: string, edits: Edit[]): Promise<string[]> {
  // check-ignore refuses literal pathspecs; after ./ no character of a path is magic.
  const input = edits.map((edit) => `./${edit.path}\0`).join('');
  const listing = await git(root, ['--no-literal-pathspecs', 'check-ignore', '-z', '--stdin'], { input, answers: [1] });
  return splitFields(listing).map((file) => file.slice('./'.length));
}
