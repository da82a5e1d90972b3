import fs from 'node:fs';
import path from 'node:path';
import { statIfPresent } from '../../system/files.ts';
import type { Tree } from '../runner.ts';
import { entriesOf } from '../scratch/contents.ts';

/** Python trusts bytecode by its source's size and second, which a mutant may share. This goes by a finer clock. */
export function freshBytecode({ root, copy = root, cache }: Tree): NodeJS.ProcessEnv {
  if (cache === undefined) return { PYTHONDONTWRITEBYTECODE: '1' };
  removeStale(copy);
  return { PYTHONPYCACHEPREFIX: '', PYTHONDONTWRITEBYTECODE: '' };
}

function removeStale(folder: string): void {
  for (const { name } of entriesOf(folder).filter((entry) => entry.isDirectory())) {
    if (name === '__pycache__') removeStaleIn(folder);
    else if (!/^(node_modules|site-packages|\.git)$/.test(name)) removeStale(path.join(folder, name));
  }
}

function removeStaleIn(folder: string): void {
  for (const { name } of entriesOf(path.join(folder, '__pycache__'))) {
    const bytecode = path.join(folder, '__pycache__', name);
    const changed = statIfPresent(path.join(folder, name.replace(/\..*/, '.py')))?.ctimeMs ?? Infinity;
    if (changed >= (statIfPresent(bytecode)?.mtimeMs ?? 0)) fs.rmSync(bytecode, { force: true, recursive: true });
  }
}
