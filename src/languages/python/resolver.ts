import { memoize } from '../../system/collections.ts';
import type { ResolveImport } from '../language.ts';
import type { RepoFiles } from '../pairing/repo-files.ts';
import { kindOfFolder } from '../paths/folders.ts';
import { folderOf, foldersAbove, joinPath } from '../paths/segments.ts';

export const MANIFESTS = ['pyproject.toml', 'setup.py', 'setup.cfg'];
/** The files that may say what is shipped or measured. */
export const SETTINGS = [...MANIFESTS, 'tox.ini', 'pytest.ini', '.coveragerc'];
const SOURCE_FOLDERS = ['', 'src', 'lib', 'python'];

/** A specifier is `a.b` for `import a.b`, and `a.b:c` for `from a.b import c`, where `c` may be a module. */
export function createResolver(files: RepoFiles): ResolveImport {
  const isPackage = (folder: string): boolean => folder !== '' && files.has(`${folder}/__init__.py`);
  const rootsIn = (folder: string): string[] =>
    SOURCE_FOLDERS.map((name) => joinPath(folder, name)).filter((root) => root === folder || !isPackage(root));
  let installed: string[] | undefined;

  /** Where Python would look: the folders above that are no packages, then the repository's other projects. */
  const rootsFor = memoize((importer: string): string[] => {
    installed ??= MANIFESTS.flatMap(files.named)
      .map(folderOf)
      .filter((folder) => !kindOfFolder(folder).foreign && !kindOfFolder(folder).test)
      .flatMap(rootsIn);
    const above = foldersAbove(importer).filter((folder) => !isPackage(folder));
    return [...new Set([...above.flatMap(rootsIn), ...installed])];
  });

  const moduleAt = (base: string): string | undefined => [joinPath(base, '__init__.py'), `${base}.py`].find(files.has);

  return (importer, specifier) => {
    const [, dots = '', dotted = '', member] = /^(\.*)([^:]*)(?::(.*))?$/.exec(specifier) ?? [];
    const roots = dots ? foldersAbove(importer).slice(dots.length - 1, dots.length) : rootsFor(importer);
    for (const root of roots) {
      const base = joinPath(root, ...dotted.split('.'));
      const file = (member && moduleAt(joinPath(base, member))) || moduleAt(base);
      if (file) return [file];
    }
    return [];
  };
}
