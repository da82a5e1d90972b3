// go test names packages and tests, and never files.
import fs from 'node:fs';
import path from 'node:path';
import { readTextIfPresent } from '../../system/files.ts';
import type { CodeLocation } from '../result.ts';

/** The top-level tests of a package's folder, by name, with absolute paths. */
export function testsIn(folder: string, isBuilt: (file: string) => boolean = () => true): Map<string, CodeLocation> {
  const tests = new Map<string, CodeLocation>();
  const names = fs.existsSync(folder) ? fs.readdirSync(folder) : [];
  for (const file of names
    .filter((name) => name.endsWith('_test.go'))
    .map((name) => path.join(folder, name))
    .filter(isBuilt)) {
    for (const [at, text] of (readTextIfPresent(file) ?? '').split('\n').entries()) {
      const name = /^func ((?:Test|Example|Fuzz)[\p{L}\p{N}_]*)\(/u.exec(text)?.[1];
      if (name && name !== 'TestMain') tests.set(name, { file, line: at + 1 });
    }
  }
  return tests;
}

/** Gives the folder of each import path of the module in `moduleFolder`. */
export function folderFinder(moduleFolder: string): (importPath: string) => string {
  const module = /^module\s+"?([^\s"]+)/m.exec(readTextIfPresent(path.join(moduleFolder, 'go.mod')) ?? '')?.[1] ?? '';
  return (importPath) => path.join(moduleFolder, importPath.slice(module.length));
}
