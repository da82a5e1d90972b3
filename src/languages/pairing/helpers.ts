import { stemOf } from '../paths/segments.ts';
import { familyOf, namingOf } from './names.ts';

export interface TestFile {
  path: string;
  /** Absent where the file's tests cannot be counted. */
  tests?: { total: number } | null;
}

/**
 * Tells the files among the tests that only serve the others. Such a file declares no test. That alone may be a style
 * that heal cannot read, so it must also be imported by another, or be unnamed where heal does read the project's tests.
 */
export function helperTest(
  files: readonly TestFile[],
  isImported: (path: string) => boolean,
): (file: TestFile) => boolean {
  const readable = new Set(files.filter(({ tests }) => tests?.total).map(({ path }) => familyOf(path)));
  return ({ path, tests }) => {
    if (tests?.total !== 0) return false;
    const isNamed = namingOf(path).affix.test(stemOf(path));
    return (!isNamed && readable.has(familyOf(path))) || isImported(path);
  };
}
