import { outlineOf } from '../languages/outline.ts';
import { createImportResolver } from '../languages/resolver.ts';
import { memoize } from '../system/collections.ts';
import { readTextIn } from '../system/files.ts';
import type { Suite, Tree } from './runner.ts';

/** Rust reaches a crate or a module by its path, with no `use`. */
const RUST_PATH = /\b[a-z_]\w*(?:::\w+)+/g;

export type ImportWalk = (files: string[], most?: number) => Promise<string[]>;

/** The walk gives the files, and then those of the repository that they import, the nearest first. */
export function importWalk({ root }: Tree, { repoFiles }: Suite, newFiles: string[] = []): ImportWalk {
  const read = (file: string): string | undefined => readTextIn(root, file);
  const resolve = createImportResolver([...new Set([...repoFiles, ...newFiles])], read);
  const importsOf = memoize(async (file: string) => {
    const text = read(file) ?? '';
    const outline = await outlineOf(file, text).catch(() => undefined);
    const paths = new Set(file.endsWith('.rs') ? text.match(RUST_PATH) : []);
    return [...(outline?.imports ?? []), ...paths].flatMap((name) => resolve(file, name));
  });
  return async (files, most = Infinity) => {
    const found = new Set(files);
    for (const file of found) {
      if (found.size > most) break;
      for (const imported of await importsOf(file)) found.add(imported);
    }
    return [...found];
  };
}
