// What unittest's discovery finds, which Django's is built on.
import path from 'node:path';
import picomatch from 'picomatch';
import { folderOf } from '../../languages/paths/segments.ts';
import { sum } from '../../system/collections.ts';
import { isWithin } from '../../system/paths.ts';
import { TEST_FILE } from '../python/signs.ts';
import type { Suite } from '../runner.ts';

/** The folders are repository paths. Modules are named from `top`. */
export interface UnittestDiscovery {
  start: string;
  top: string;
  patterns: string[];
}

export const DEFAULT_PATTERN = 'test*.py';

export const inSuite = ({ folder }: Suite, place: string): string => folderOf(path.posix.join(folder, place, 'file'));

export function packagesOf({ repoFiles }: Suite): Set<string> {
  return new Set(repoFiles.filter((file) => file.endsWith('/__init__.py')).map(folderOf));
}

export function testFilesOf({ repoFiles, folder, isTest }: Suite): string[] {
  return repoFiles.filter((file) => TEST_FILE.test(file) && isWithin(folder, file) && isTest(file));
}

/** `file` if a search finds it, and otherwise a file of its name among the nearest tests that are found. */
export function placeAmong(suite: Suite, searches: UnittestDiscovery[], file: string): string {
  const packages = packagesOf(suite);
  const reaches = (start: string, folder: string): boolean =>
    folder === start || (packages.has(folder) && reaches(start, folderOf(folder)));
  const searchOf = (folder: string): UnittestDiscovery | undefined =>
    searches.find(({ start }) => reaches(start, folder));
  const parts = file.split('/');
  const nearness = (folder: string): number => sum(folder.split('/').map((part, at) => Number(part === parts[at])));
  const others = testFilesOf(suite)
    .map(folderOf)
    .sort((a, b) => nearness(b) - nearness(a));
  const folder = [folderOf(file), ...others].find(searchOf) ?? searches[0]?.start ?? suite.folder;
  const patterns = searchOf(folder)?.patterns ?? [DEFAULT_PATTERN];
  const name = path.posix.basename(file);
  const stem = name.replace(/^tests?_|(_tests?)?\.py$/g, '');
  const names = [name, `test_${stem}.py`, (patterns[0] ?? '').replace('*', stem)];
  return path.posix.join(folder, names.find((each) => picomatch.isMatch(each, patterns)) ?? name);
}
