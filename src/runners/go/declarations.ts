// go test names packages and tests, and never files.
import path from 'node:path';
import { namesInFolder, readTextOrEmpty } from '../../system/files.ts';
import type { CodeLocation } from '../result.ts';

/** The top-level tests of a package's folder, by name, with absolute paths. */
export function testsIn(folder: string, isBuilt: (file: string) => boolean = () => true): Map<string, CodeLocation> {
  const tests = new Map<string, CodeLocation>();
  const files = namesInFolder(folder).flatMap((name) => (name.endsWith('_test.go') ? path.join(folder, name) : []));
  for (const file of files.filter(isBuilt)) {
    for (const [at, text] of readTextOrEmpty(file).split('\n').entries()) {
      const name = /^func ((?:Test|Example|Fuzz)[\p{L}\p{N}_]*)\(/u.exec(text)?.[1];
      if (name && name !== 'TestMain') tests.set(name, { file, line: at + 1 });
    }
  }
  return tests;
}

/** Gives the folder of each import path of the module in `moduleFolder`. */
export function folderFinder(moduleFolder: string): (importPath: string) => string {
  const module = /^module\s+"?([^\s"]+)/m.exec(readTextOrEmpty(moduleFolder, 'go.mod'))?.[1] ?? '';
  return (importPath) => path.join(moduleFolder, importPath.slice(module.length));
}
