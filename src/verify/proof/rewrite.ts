import fs from 'node:fs';
import path from 'node:path';
import { HealError } from '../../system/errors.ts';
import { statIfPresent } from '../../system/files.ts';
import { toRepoPath } from '../../system/paths.ts';

/** Where a repository path really lies in the copy. It need not exist. */
export function placeIn(root: string, file: string): string {
  const place = realPathOf(path.join(root, file));
  if (toRepoPath(root, place) !== undefined) return place;
  throw new HealError(
    'unsafe_path',
    `${file} leads out of the repository through a link.`,
    'Run heal where that file lives.',
  );
}

function realPathOf(place: string): string {
  return statIfPresent(place)
    ? fs.realpathSync(place)
    : path.join(realPathOf(path.dirname(place)), path.basename(place));
}

/** Bytecode and build caches trust a file's size and its time in whole seconds, so no two texts get the same second. */
export function rewrite(place: string, bytes: Uint8Array, mode?: number): void {
  const old = statIfPresent(place);
  const time = Math.max(Date.now() / 1000, Math.floor((old?.mtimeMs ?? 0) / 1000) + 1);
  // It may be read-only, or share its content with another name.
  fs.rmSync(place, { force: true, recursive: true });
  fs.mkdirSync(path.dirname(place), { recursive: true });
  fs.writeFileSync(place, bytes, { mode: mode ?? old?.mode });
  fs.utimesSync(place, time, time);
}
