import type { ResolveImport } from '../language.ts';
import type { RepoFiles } from '../pairing/repo-files.ts';
import { folderOf, foldersAbove } from '../paths/segments.ts';

const SOURCE_ROOT = /^(.*\/)?src\/\w+\/java[\w-]*(\/|$)/;

/**
 * A specifier is a class's full name, perhaps with a member after it. `{a.b,c}.Cart` is a class that the file names
 * without importing it, which the first of those packages that has one supplies.
 */
export function createResolver(files: RepoFiles): ResolveImport {
  const find = (importer: string, inPackage: string, name: string): string[] =>
    nearest(
      importer,
      files.named(`${name}.java`).filter((file) => liesIn(file, inPackage.replaceAll('.', '/'))),
    );
  return (importer, specifier) => {
    const [, packages, implied = ''] = /^\{(.*)\}\.(.+)$/.exec(specifier) ?? [];
    const names = specifier.split('.');
    const places =
      packages?.split(',').map((each) => [each, implied] as const) ??
      names.map((name, at) => [names.slice(0, at).join('.'), name] as const).slice(1);
    for (const [inPackage, name] of places) {
      const found = find(importer, inPackage, name);
      if (found.length > 0) return found;
    }
    return [];
  };
}

/** Outside the standard layout, it is not known where the package's folders begin. */
function liesIn(file: string, packageFolder: string): boolean {
  const folder = folderOf(file);
  if (SOURCE_ROOT.test(folder)) return folder.replace(SOURCE_ROOT, '') === packageFolder;
  return packageFolder === '' || `/${folder}`.endsWith(`/${packageFolder}`);
}

/** Several modules may have a class of one name. */
function nearest(importer: string, candidates: string[]): string[] {
  if (candidates.length < 2) return candidates;
  for (const folder of foldersAbove(importer)) {
    const within = candidates.filter((file) => file.startsWith(`${folder}/`));
    if (within.length > 0) return within;
  }
  return candidates;
}
