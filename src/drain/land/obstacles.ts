// What stands between an edit and the user's working tree.
import fs from 'node:fs';
import path from 'node:path';
import { readBytesIfPresent } from '../../system/files.ts';
import { git, splitFields } from '../../system/git.ts';
import { hiddenFiles } from '../../system/hidden-files.ts';
import { type FileEdit, bytesOf } from '../proposals/edits.ts';

export interface Obstacle {
  reason: 'changed_meanwhile' | 'unsafe_path';
  detail: string;
}

/** `edits` must start from what the tree held when it was copied, or from what has landed since. */
export async function findObstacle(root: string, edits: FileEdit[]): Promise<Obstacle | undefined> {
  const onDisk = obstacleOnDisk(root, edits);
  if (onDisk) return onDisk;
  const hidden = (await findHidden(root))(edits.map((edit) => edit.path));
  if (hidden) return hidden;
  const [ignored] = await ignoredPaths(root, edits);
  if (ignored === undefined) return undefined;
  return { reason: 'unsafe_path', detail: `git ignores ${ignored}, and nothing lands on an ignored path.` };
}

/** Gives a check for files that git has but the tree lacks. A new file there would be committed over the old one. */
export async function findHidden(root: string): Promise<(files: string[]) => Obstacle | undefined> {
  const absent = new Map((await hiddenFiles(root)).flatMap((file) => (file.isOnDisk ? [] : [[file.path, file.mark]])));
  return (files) => {
    const file = files.flatMap(waysTo).find((way) => absent.has(way));
    if (file === undefined) return undefined;
    const mend =
      absent.get(file) === 'skip-worktree'
        ? 'Add its folder with `git sparse-checkout add`, or take off its skip-worktree mark and restore it.'
        : 'Take off its assume-unchanged mark, and restore it.';
    return { reason: 'unsafe_path', detail: `git has ${file}, but it is not checked out. ${mend}` };
  };
}

/** Synchronous, so that nothing comes between this look and the write after it. */
export function obstacleOnDisk(root: string, edits: FileEdit[]): Obstacle | undefined {
  for (const edit of edits) {
    const detail = unsafeWay(root, edit.path);
    if (detail) return { reason: 'unsafe_path', detail };
    if (!isAsBefore(root, edit)) {
      return { reason: 'changed_meanwhile', detail: `${edit.path} changed during the run, and was left as it is.` };
    }
  }
  return undefined;
}

function waysTo(file: string): string[] {
  return file.split('/').map((_, index, segments) => segments.slice(0, index + 1).join('/'));
}

function unsafeWay(root: string, file: string): string | undefined {
  for (const way of waysTo(file)) {
    const stats = fs.lstatSync(path.join(root, way), { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (stats.isSymbolicLink()) return `${way} is a link, and nothing lands through one.`;
    if (way === file) return stats.isFile() ? undefined : `${way} is not a regular file.`;
    if (!stats.isDirectory()) return `${way} is not a folder.`;
    if (fs.existsSync(path.join(root, way, '.git'))) return `${way} belongs to another repository.`;
  }
  return undefined;
}

function isAsBefore(root: string, edit: FileEdit): boolean {
  const before = bytesOf(edit, 'before');
  const now = readBytesIfPresent(path.join(root, edit.path));
  return now && before ? now.equals(before) : now === before;
}

async function ignoredPaths(root: string, edits: FileEdit[]): Promise<string[]> {
  // check-ignore refuses literal pathspecs; after ./ no character of a path is magic.
  const input = edits.map((edit) => `./${edit.path}\0`).join('');
  const listing = await git(root, ['--no-literal-pathspecs', 'check-ignore', '-z', '--stdin'], { input, answers: [1] });
  return splitFields(listing).map((file) => file.slice('./'.length));
}
