// A hook that cannot take a line of shell makes way for one that calls it.
import fs from 'node:fs';
import path from 'node:path';
import { entryAt } from '../../system/files.ts';
import type { Changes } from '../changes.ts';
import { hookUnavailable, readRaw } from './site.ts';

/** Not an extension: in a package of ES modules, node refuses one that it does not know. */
const SUFFIX = '-before-heal';

/** A dispatcher picks its job by the name under which it was started. */
const READS_OWN_NAME = /\$\{?0|argv|__file__|BASH_SOURCE|PROGRAM_NAME|\0/i;

function renamed(file: string): string {
  return file + SUFFIX;
}

/** The same name, in a folder at the same depth, where relative links and paths lead to the same places. */
function inTwinFolder(file: string): string {
  return path.join(fs.realpathSync(path.dirname(file)) + SUFFIX, path.basename(file));
}

/** Gives the hook's new path, from its old folder. */
export function setAside(file: string, changes: Changes): string {
  const folder = fs.realpathSync(path.dirname(file));
  const name = path.basename(file);
  const keepsName = READS_OWN_NAME.test(readRaw(file)) && /^[\w. -]+$/.test(path.basename(folder));
  const destination = keepsName ? inTwinFolder(file) : renamed(file);
  if (entryAt(destination)) {
    throw hookUnavailable(
      `${file} has to make way, but an earlier hook is still kept at ${destination}.`,
      'Delete the one that you no longer need, then run `heal hook install`.',
    );
  }
  changes.move(file, destination);
  if (!keepsName) return name + SUFFIX;
  for (const neighbour of fs.readdirSync(folder).filter((other) => !other.endsWith('.sample'))) {
    const link = path.join(path.dirname(destination), neighbour);
    if (!entryAt(link)) changes.link(path.join('..', path.basename(folder), neighbour), link);
  }
  return `../${path.basename(folder)}${SUFFIX}/${name}`;
}

/** Puts back what was set aside for `file`, which a manager may since have renamed to `post-commit.old` or the like. */
export function takeBack(file: string, changes: Changes): void {
  for (const origin of new Set([file, path.join(path.dirname(file), 'post-commit')])) {
    if (entryAt(renamed(origin))) return changes.move(renamed(origin), file);
    const kept = inTwinFolder(origin);
    if (!entryAt(kept)) continue;
    changes.move(kept, file);
    return removeLinksAndFolder(path.dirname(kept));
  }
}

function removeLinksAndFolder(folder: string): void {
  const entries = fs.readdirSync(folder, { withFileTypes: true });
  if (entries.every((entry) => entry.isSymbolicLink())) fs.rmSync(folder, { recursive: true });
}
