import { groupBy, once } from '../../system/collections.ts';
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
  const all = once(() => new Set(paths));
  const [byName, byFolder] = [once(() => groupBy(paths, fileNameOf)), once(() => groupBy(paths, folderOf))];
  const has = (path: string): boolean => all().has(path);
  return {
    has,
    named: (name) => byName().get(name) ?? [],
    inFolder: (folder) => byFolder().get(folder) ?? [],
    nearest: (path, names) =>
      foldersAbove(path)
        .flatMap((folder) => names.map((name) => joinPath(folder, name)))
        .find(has),
    read,
  };
}
