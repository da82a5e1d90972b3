import { once } from '../../system/collections.ts';
import { isWithin } from '../../system/paths.ts';
import type { ResolveImport } from '../language.ts';
import type { RepoFiles } from '../pairing/repo-files.ts';
import { folderOf, joinPath, pathBelow } from '../paths/segments.ts';

interface Module {
  name: string;
  folder: string;
}

/** An import names a package, which is every file of one folder. */
export function createResolver(files: RepoFiles): ResolveImport {
  const modules = once(() => readModules(files));
  return (importer, specifier) => {
    const candidates = modules().filter(({ name }) => specifier === name || specifier.startsWith(`${name}/`));
    // Examples and templates often share one module name.
    const namesakes = candidates.filter(({ name }) => name === candidates[0]?.name);
    const module = namesakes.find(({ folder }) => isWithin(folder, importer)) ?? namesakes[0];
    if (!module) return [];
    const folder = joinPath(module.folder, pathBelow(module.name, specifier));
    return files.inFolder(folder).filter((file) => /(?<!_test)\.go$/.test(file));
  };
}

/** The longest name first. */
function readModules(files: RepoFiles): Module[] {
  const modules = files.named('go.mod').flatMap((file) => {
    const name = /^[ \t]*module\s+"?([^\s"]+)/m.exec(files.read(file) ?? '')?.[1];
    return name ? [{ name, folder: folderOf(file) }] : [];
  });
  return modules.sort((a, b) => b.name.length - a.name.length);
}
