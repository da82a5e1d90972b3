// Suites that drive a running application. They are found by their configuration files, and know their tests by content.
import path from 'node:path';
import { readTextOrEmpty } from '../system/files.ts';
import { isWithin } from '../system/paths.ts';
import type { RunnerName, Suite } from './runner.ts';
import { RUNNERS } from './runners.ts';

/** The innermost come first. */
export function endToEndSuites(shared: Omit<Suite, 'runner' | 'folder'>): Suite[] {
  const suites = (Object.keys(RUNNERS) as RunnerName[]).flatMap((runner) => {
    const { configFile } = RUNNERS[runner].endToEnd ?? {};
    const configs = configFile ? shared.repoFiles.filter((file) => configFile.test(path.posix.basename(file))) : [];
    return configs.map((file) => ({ ...shared, runner, folder: file.replace(/\/?[^/]+$/, '') }));
  });
  return suites.sort((a, b) => b.folder.length - a.folder.length);
}

/** A repository's only such suite serves all of its code, wherever it lies. */
export function nearestSuite(suites: Suite[], file: string): Suite | undefined {
  return suites.find(({ folder }) => isWithin(folder, file)) ?? (suites.length === 1 ? suites[0] : undefined);
}

export function ownerOfTest(suites: Suite[], root: string, file: string): Suite | undefined {
  const suite = suites.find(({ folder }) => isWithin(folder, file));
  const isOwn = suite && RUNNERS[suite.runner].endToEnd?.isOwnTest(readTextOrEmpty(root, file));
  return isOwn ? suite : undefined;
}
