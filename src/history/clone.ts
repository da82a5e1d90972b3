import path from 'node:path';
import { readTextIfPresent, readTextIn, readTextOrEmpty } from '../system/files.ts';
import type { Repository } from '../system/repository.ts';

/** What a clone lacks. It is read from the git directory, which costs the hook no process. */
export interface CloneShape {
  /** The commits at which a shallow clone is cut off. They seem to add every file. */
  cutOffs: string[];
  /** A partial clone lacks old content, and comparing that would reach for the network. */
  partial: boolean;
  /** The patterns of a sparse checkout. */
  sparse: string | undefined;
}

export function shapeOf({ gitDir, commonDir }: Repository): CloneShape {
  return {
    cutOffs: readTextIn(commonDir, 'shallow')?.match(/\w+/g) ?? [],
    partial: /^\s*(promisor\s*=\s*true|partialclone\s*=)/im.test(ownGitConfig(commonDir)),
    sparse: readTextIfPresent(path.join(gitDir, 'info', 'sparse-checkout')),
  };
}

export function ownGitConfig(commonDir: string): string {
  return readTextOrEmpty(commonDir, 'config');
}

/** The commits that `.git-blame-ignore-revs` calls mechanical. */
export function ignoredRevisions({ root }: Repository): Set<string> {
  return parseIgnoredRevisions(readTextOrEmpty(root, IGNORED_REVISIONS_FILE));
}

export const IGNORED_REVISIONS_FILE = '.git-blame-ignore-revs';

export function parseIgnoredRevisions(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/(?<=^[ \t]*)[0-9a-f]{40,64}\b/gm));
}
