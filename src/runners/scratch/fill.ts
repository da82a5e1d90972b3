// Decides how each part of the working tree gets into the copy: copied, mounted, or as a link to the user's.
import fs from 'node:fs';
import path from 'node:path';
import { entryAt, realPathIfPresent } from '../../system/files.ts';
import { isWithin, toRepoPath } from '../../system/paths.ts';
import { reusableCargoOutput } from '../cargo/target.ts';
import { LEVELS_ABOVE } from '../confinement/sandbox.ts';
import type { Layout, Mounted } from '../confinement/way.ts';
import { foldersUpFrom } from '../programs.ts';
import { isSecretFile } from '../secrets/files.ts';
import { type Contents, type Ignored, entriesOf } from './contents.ts';
import { copyContents } from './copy.ts';

/** A folder above the project that holds more is no place of its dependencies. */
const MOST_SIBLINGS = 1000;

/** Sources and small ignored files are always copied: the user goes on editing, and a mount needs what is still. */
export async function fill(layout: Layout, contents: Contents, canMount: boolean): Promise<void> {
  const { origin, root } = layout;
  const { work, ignored, requested } = contents;
  const isRequested = (entry: string): boolean => requested.some((each) => isWithin(each, entry));
  const copied = [...requested];
  const linked: string[] = [];
  layout.mounted = [];
  for (const entry of ignored.filter((each) => !isRequested(each.path))) {
    const isLink = entryAt(path.join(origin, entry.path))?.isSymbolicLink();
    const leadsOut = isLink && toRepoPath(origin, realPathOf(path.join(origin, entry.path))) === undefined;
    if (canMount && entry.isLarge) layout.mounted.push(mountOf(entry));
    else if (leadsOut ? canMount || entry.kind !== 'packages' : isUsedInPlace(entry)) linked.push(entry.path);
    else if (entry.kind === 'cargo') copied.push(...reusableCargoOutput(origin, entry.path));
    // Its build folder has the original's absolute paths built in.
    else if (entry.kind !== 'cmake') copied.push(entry.path);
  }
  await copyContents(origin, root, { ignored: copied, work });
  for (const entry of linked) link(realPathOf(path.join(origin, entry)), path.join(root, entry));
  for (const { path: entry, isFolder } of layout.mounted) {
    fs.mkdirSync(path.join(root, isFolder ? entry : path.dirname(entry)), { recursive: true });
    if (!isFolder) fs.writeFileSync(path.join(root, entry), '');
  }
  linkSiblings(layout);
}

function isUsedInPlace({ kind, isLarge }: Ignored): boolean {
  return kind === 'virtualenv' || (kind === 'data' && isLarge);
}

function mountOf({ path: entry, isFolder, kind, holdsSecret }: Ignored): Mounted {
  return { path: entry, isFolder, forGenerator: kind !== 'data' && !holdsSecret };
}

/** For `../sibling` dependencies, and for the packages that Node finds above a project. */
function linkSiblings({ origin, root }: Layout): void {
  const copies = foldersUpFrom(root).slice(1);
  for (const [at, folder] of foldersUpFrom(origin).slice(1).entries()) {
    const names = at < LEVELS_ABOVE ? entriesOf(folder).map(({ name }) => name) : [];
    for (const name of names.length > 0 && names.length <= MOST_SIBLINGS ? names : ['node_modules']) {
      const sibling = path.join(folder, name);
      if (name.startsWith('.') || isSecretFile(name) || toRepoPath(sibling, root) !== undefined) continue;
      if (fs.existsSync(sibling)) link(sibling, path.join(copies[Math.min(at, LEVELS_ABOVE)] as string, name));
    }
  }
}

function link(target: string, place: string): void {
  if (entryAt(place)) return;
  fs.mkdirSync(path.dirname(place), { recursive: true });
  fs.symlinkSync(target, place, 'junction');
}

function realPathOf(file: string): string {
  return realPathIfPresent(file) ?? file;
}
