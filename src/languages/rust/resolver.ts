import path from 'node:path';
import { groupBy, memoize, once } from '../../system/collections.ts';
import type { ResolveImport } from '../language.ts';
import type { RepoFiles } from '../pairing/repo-files.ts';
import { folderOf, foldersAbove, joinPath, stemOf } from '../paths/segments.ts';

export const FOLDER_MODULES = ['mod', 'lib', 'main'];

/** Each file directly in one of these is a crate of its own. */
const TARGET_FOLDER = /(^|\/)((?<!src\/(.*\/)?)(tests|examples|benches)|src\/bin)$/;

/** A specifier is a path such as `crate::cart::Cart`. It leads to the file of its innermost module. */
export function createResolver(files: RepoFiles): ResolveImport {
  const libraryOf = memoize((manifest: string) => readLibrary(manifest, files.read(manifest) ?? ''));
  const libraries = once(() => groupBy(files.named('Cargo.toml'), (manifest) => libraryOf(manifest).name));

  const moduleFile = (folder: string): string | undefined =>
    [`${folder}.rs`, ...FOLDER_MODULES.map((name) => joinPath(folder, `${name}.rs`))].find(files.has);

  function descend(folder: string, names: string[]): string | undefined {
    for (let length = names.length; length > 0; length--) {
      const base = joinPath(folder, ...names.slice(0, length));
      const file = [`${base}.rs`, `${base}/mod.rs`].find(files.has);
      if (file) return file;
    }
    return undefined;
  }

  function crateFolderOf(importer: string): string {
    const isRoot = (folder: string): boolean =>
      TARGET_FOLDER.test(folder) || ['lib.rs', 'main.rs'].some((name) => files.has(joinPath(folder, name)));
    return foldersAbove(importer).find(isRoot) ?? folderOf(importer);
  }

  function resolve(importer: string, [first = '', ...rest]: string[]): string | undefined {
    const standsForFolder = FOLDER_MODULES.includes(stemOf(importer)) || TARGET_FOLDER.test(folderOf(importer));
    let folder = standsForFolder ? folderOf(importer) : importer.slice(0, -'.rs'.length);
    if (first === 'crate' || first === 'self' || first === 'super') {
      if (first === 'crate') folder = crateFolderOf(importer);
      for (const name of [first, ...rest]) if (name === 'super') folder = folderOf(folder);
      const names = rest.filter((name) => name !== 'super');
      return descend(folder, names) ?? moduleFile(folder);
    }
    const [manifest] = libraries().get(first) ?? [];
    if (!manifest) return descend(folder, [first, ...rest]);
    const { root } = libraryOf(manifest);
    return descend(folderOf(root), rest) ?? [root].find(files.has);
  }

  return (importer, specifier) => {
    const file = resolve(importer, specifier.split('::').filter(Boolean));
    return file && file !== importer ? [file] : [];
  };
}

function readLibrary(manifest: string, text: string): { name: string; root: string } {
  const value = (table: string, key: string): string | undefined => {
    const body = text.split(/^[ \t]*\[/m).find((section) => section.startsWith(`${table}]`)) ?? '';
    return new RegExp(`^[ \\t]*${key}\\s*=\\s*["']([^"']+)`, 'm').exec(body)?.[1];
  };
  return {
    name: (value('lib', 'name') ?? value('package', 'name') ?? '').replaceAll('-', '_'),
    root: path.posix.join(folderOf(manifest), value('lib', 'path') ?? 'src/lib.rs'),
  };
}
