import fs from 'node:fs';
import path from 'node:path';
import { stateFile } from '../../store/state.ts';
import { errnoOf } from '../../system/errors.ts';
import { statIfPresent, writeAtomically } from '../../system/files.ts';
import type { Repository } from '../../system/repository.ts';
import { type FileEdit, bytesOf } from '../proposals/edits.ts';
import { type Obstacle, obstacleOnDisk } from './obstacles.ts';

/**
 * Writes all of `edits` in the working tree, or none. The drafts lie in the git directory, so neither a kill nor a full
 * disk leaves half a file or a stray one among the user's.
 */
export function writeTree(repository: Repository, edits: FileEdit[]): Obstacle | undefined {
  const drafts = stateFile(repository, 'landing');
  fs.rmSync(drafts, { recursive: true, force: true });
  fs.mkdirSync(drafts, { recursive: true });
  try {
    const moves = edits.map((edit, index) => draft(edit, path.join(drafts, `${index}`), repository.root));
    const obstacle = obstacleOnDisk(repository.root, edits);
    if (obstacle) return obstacle;
    for (const { to } of moves) prepareFolder(path.dirname(to));
    for (const { from, to } of moves) move(from, to);
    return undefined;
  } finally {
    fs.rmSync(drafts, { recursive: true, force: true });
  }
}

function draft(edit: FileEdit, from: string, root: string): { from: string; to: string } {
  const to = path.join(root, edit.path);
  fs.writeFileSync(from, bytesOf(edit, 'after') ?? '', { mode: edit.executable ? 0o777 : 0o666 });
  const existing = statIfPresent(to);
  if (existing) fs.chmodSync(from, existing.mode);
  return { from, to };
}

function prepareFolder(folder: string): void {
  fs.mkdirSync(folder, { recursive: true });
  fs.accessSync(folder, fs.constants.W_OK);
}

function move(from: string, to: string): void {
  try {
    fs.renameSync(from, to);
  } catch (error) {
    // A linked worktree's git directory may be on another disk.
    if (errnoOf(error) !== 'EXDEV') throw error;
    writeAtomically(to, fs.readFileSync(from), fs.statSync(from).mode);
  }
}
