import path from 'node:path';
import { readTextOrEmpty } from '../../system/files.ts';
import { foldersUpFrom } from '../programs.ts';

/** The outermost folder whose pom builds the module, so that its siblings are built from their sources too. */
export function reactorOf(module: string, root: string): string {
  return foldersUpFrom(module, root).findLast((folder) => modulesOf(folder).has(module)) ?? module;
}

function modulesOf(top: string): Set<string> {
  const found = new Set([top]);
  for (const folder of found) {
    const pom = readTextOrEmpty(folder, 'pom.xml').replace(/<!--[^]*?-->/g, '');
    for (const [, name = ''] of pom.matchAll(/<(?:module|subproject)>\s*([^<]+?)\s*<\//g))
      found.add(path.resolve(folder, name.replace(/[^/]*\.xml$/, '')));
  }
  return found;
}
