// The code files of one commit, each as its parent had it and as the commit left it.
import type { Project } from '../config/project.ts';
import { type FilePatch, type Hunk, readPatches } from '../history/functions/patches.ts';
import { contentIdOf } from '../history/reader.ts';
import type { FunctionOutline } from '../languages/outline.ts';
import { roleByPath } from '../languages/roles.ts';
import { languageOf } from '../languages/table.ts';
import { undefinedOnHealError } from '../system/errors.ts';
import { applyFacts } from './describe-files.ts';
import { factsOfBlobs } from './facts-cache.ts';
import { blankFile } from './file-index.ts';
import type { IndexedFile, QuickSnapshot } from './snapshot.ts';

export interface Version {
  /** Under the path that it has after the commit. */
  file: IndexedFile;
  functions: readonly FunctionOutline[];
}

export interface Revision {
  before: Version | undefined;
  after: Version | undefined;
  hunks: Hunk[];
}

/** A larger commit is an import or a sweep, and no one function is what it is about. */
const MOST_FILES = 40;

/** `paths` are all that the commit names. Blank space is no change. None where a partial clone lacks the earlier content. */
export async function readCodePatches(root: string, commit: string, paths: string[]): Promise<FilePatch[]> {
  const code = paths.filter((path) => languageOf(path) && roleByPath(path) !== 'generated');
  if (code.length === 0 || code.length > MOST_FILES) return [];
  const reading = readPatches(root, ['diff-tree', '--root', '-r', '-M', '--ignore-all-space', commit], code);
  return (await reading.catch(undefinedOnHealError)) ?? [];
}

/** A file is left out unless both of its versions were read in full. */
export async function revisionsOf(
  { repository, config }: Project,
  snapshot: QuickSnapshot,
  patches: FilePatch[],
): Promise<Revision[]> {
  const pairs = patches.flatMap(({ from, to, ids, hunks }) => {
    const gone = to === undefined && from !== undefined;
    const file = gone ? { ...blankFile(from, ''), role: roleByPath(from) } : snapshot.fileAt(to ?? '');
    if (!ids || (file?.role !== 'source' && file?.role !== 'test')) return [];
    const at = (id: string): IndexedFile => ({ ...file, contentId: contentIdOf(id), tests: null });
    return [{ before: from === undefined ? undefined : at(ids[0]), after: gone ? undefined : at(ids[1]), hunks }];
  });
  const facts = await factsOfBlobs(
    repository,
    pairs.flatMap(({ before, after }) => [before ?? [], after ?? []].flat()),
  );
  const versionOf = (file: IndexedFile): Version | undefined => {
    const found = facts.get(file);
    if (!found?.outline || found.limit !== undefined) return undefined;
    applyFacts(file, found, config.metrics.ccn.floor_ok);
    return { file, functions: file.role === 'source' ? found.outline.functions : [] };
  };
  return pairs.flatMap((pair) => {
    const [before, after] = [pair.before && versionOf(pair.before), pair.after && versionOf(pair.after)];
    return (pair.before && !before) || (pair.after && !after) ? [] : [{ before, after, hunks: pair.hunks }];
  });
}
