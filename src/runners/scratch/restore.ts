// A mutant cannot delete the user's files, but it can delete the copy's, as one that empties the home folder does.
import fs from 'node:fs';
import path from 'node:path';
import { removeFolder } from '../../system/temporary-folder.ts';
import type { Layout } from '../confinement/way.ts';
import { type Contents, entriesOf } from './contents.ts';

export interface Backup {
  /** Whether all of its files are still there. */
  isWhole(): boolean;
  /** Makes the copy anew, with the work files of the backup. */
  restore(): Promise<void>;
  discard(): void;
}

/** Looking at every file after each mutant would cost more than the mutant. A deletion takes whole folders. */
const FILES_WATCHED_PER_FOLDER = 1;

/** Hard links cost little, and outlast a deletion. `populate` fills an empty copy from the user's tree. */
export function keepWork({ root, vault }: Layout, { ignored, work }: Contents, populate: () => Promise<void>): Backup {
  const kept = fs.mkdtempSync(path.join(vault, 'work'));
  const original = new Set(work);
  const skipped = new Set(['.git', ...ignored.map((entry) => entry.path)]);
  const [files, watched, folders] = [[] as string[], [] as string[], ['']];
  for (const folder of folders) {
    const entries = entriesOf(path.join(root, folder))
      .map((entry) => ({ entry, file: path.posix.join(folder, entry.name) }))
      .filter(({ file, entry }) => !skipped.has(file) && !/^(__pycache__|node_modules|target)$/.test(entry.name));
    const own = entries.flatMap(({ entry, file }) => (entry.isFile() ? file : []));
    folders.push(...entries.flatMap(({ entry, file }) => (entry.isDirectory() ? file : [])));
    for (const file of own) fs.linkSync(path.join(root, file), path.join(kept, `${files.push(file) - 1}`));
    watched.push(...own.filter((file) => original.has(file)).slice(0, FILES_WATCHED_PER_FOLDER));
  }
  return {
    isWhole: () => watched.every((file) => fs.existsSync(path.join(root, file))),
    async restore() {
      for (const { name } of entriesOf(root)) removeFolder(path.join(root, name));
      await populate();
      for (const [at, file] of files.entries()) {
        fs.rmSync(path.join(root, file), { force: true });
        fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
        fs.linkSync(path.join(kept, `${at}`), path.join(root, file));
      }
    },
    discard: () => removeFolder(kept),
  };
}
