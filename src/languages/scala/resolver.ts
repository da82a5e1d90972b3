import type { ResolveImport } from '../language.ts';
import type { RepoFiles } from '../pairing/repo-files.ts';
import { folderOf } from '../paths/segments.ts';

/** A specifier is a dotted name. Scala does not tie names to files, so this follows the custom that it does. */
export function createResolver(files: RepoFiles): ResolveImport {
  return (_importer, specifier) => {
    const names = specifier.split('.');
    for (let last = names.length - 1; last >= 0; last--) {
      const folder = `/${names.slice(0, last).join('/')}`;
      const found = files.named(`${names[last]}.scala`).filter((file) => {
        const own = `/${folderOf(file).replace(/^(.*\/)?src\/\w+\/scala[^/]*(\/|$)/, '')}`;
        // The folders may leave out the start of the package's name, and the import may be relative to a package.
        return last === 0 || own === '/' || own.endsWith(folder) || folder.endsWith(own);
      });
      if (found.length > 0 && (last > 0 || found.length === 1)) return found;
    }
    return [];
  };
}
