import { groupBy } from '../../system/collections.ts';
import { fileNameOf, folderOf, foldersAbove, joinPath } from '../paths/segments.ts';

/** The tracked files, as import resolvers ask about them. Each index is built at its first use. */
export interface RepoFiles {
  has(path: string): boolean;
  /** The files of this name, in any folder. */
  named(name: string): readonly string[];
  inFolder(folder: string): readonly string[];
  /** The nearest file above `path` that has one of these names. */
  nearest(path: string, names: readonly string[]): string | undefined;
  read(path: string): string | undefined;
}

export function indexFiles(paths: readonly string[], read: RepoFiles['read']): RepoFiles {
  let all: Set<string> | undefined;
  let byName: Map<string, string[]> | undefined;
  let byFolder: Map<string, string[]> | undefined;
  const has = (path: string): boolean => (all ??= new Set(paths)).has(path);
  return {
    has,
    named: (name) => (byName ??= groupBy(paths, fileNameOf)).get(name) ?? [],
    inFolder: (folder) => (byFolder ??= groupBy(paths, folderOf)).get(folder) ?? [],
    nearest: (path, names) =>
      foldersAbove(path)
        .flatMap((folder) => names.map((name) => joinPath(folder, name)))
        .find(has),
    read,
  };
}
