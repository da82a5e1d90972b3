import { groupBy, memoize } from '../../system/collections.ts';
import { isWithin } from '../../system/paths.ts';
import { folderOf, pathBelow } from '../paths/segments.ts';
import { homeOf, namingOf, type PairingKey, subjectsOfSource, subjectsOfTest, topicsOf } from './names.ts';
import type { RepoFiles } from './repo-files.ts';

export interface NameMatcher {
  testsOf(source: string): string[];
  sourcesOf(test: string): string[];
}

interface Project {
  sources: readonly string[];
  tests: readonly string[];
  files: RepoFiles;
  /** The files that a test imports. */
  importedBy(test: string): ReadonlySet<string>;
}

const SAME_FOLDER = 1000;
const MIRRORED = 500;

/** A test belongs to the nearest source of its name. Imports settle what the folders leave open. */
export function createNameMatcher({ sources, tests, files, importedBy }: Project): NameMatcher {
  const sourcesByKey = groupBy(sources.flatMap(subjectsOfSource), (subject) => subject.key);
  const testsByKey = groupBy(tests.flatMap(subjectsOfTest), (subject) => subject.key);
  const packageOf = memoize((path: string) => folderOf(files.nearest(path, namingOf(path).manifests) ?? ''));

  function choose(test: PairingKey): string[] {
    const namesakes = sourcesByKey.get(test.key) ?? [];
    if (namesakes.length === 0) return [];
    const home = homeOf(test.path);
    const scores = namesakes.map((source) => nearness(source, test, home));
    const best = scores.reduce((a, b) => Math.max(a, b));
    const nearest = namesakes.filter((_, index) => scores[index] === best).map((source) => source.path);
    if (best === SAME_FOLDER) return nearest;
    if (namingOf(test.path).besideOnly) return [];
    const imported = namesakes.map((source) => source.path).filter((path) => importedBy(test.path).has(path));
    if (best === MIRRORED && (nearest.length === 1 || imported.length === 0)) return nearest;
    if (imported.length > 0) return imported;
    // Every folder may have an `index`, so that name alone says nothing.
    const isCommon = namingOf(test.path).folderModules.some((name) => test.key.endsWith(`:${name}`));
    if (best < (isCommon ? 1 : 0) || nearest.length > 1) return [];
    return best >= 1 ? nearest : nearest.filter((path) => packageOf(path) === packageOf(test.path));
  }

  const sourcesOf = memoize((test: string): string[] => {
    for (const subject of subjectsOfTest(test)) {
      const chosen = choose(subject);
      if (chosen.length > 0) return chosen;
    }
    return [];
  });

  return {
    sourcesOf,
    testsOf(source) {
      const namesakes = subjectsOfSource(source).flatMap((subject) => testsByKey.get(subject.key) ?? []);
      return [...new Set(namesakes.map((test) => test.path))].filter((test) => sourcesOf(test).includes(source));
    },
  };
}

/** Negative when the test cannot be the source's, below one when only the name speaks for it. */
function nearness(source: PairingKey, test: PairingKey, home: string): number {
  const testFolder = folderOf(test.path);
  if (source.folder === test.folder || folderOf(source.path) === testFolder) return SAME_FOLDER;
  if (!isWithin(home, folderOf(source.path))) return -1;
  const ours = topicsOf(pathBelow(home, source.folder));
  const theirs = topicsOf(pathBelow(home, test.folder));
  if (ours.join('/') === theirs.join('/')) return MIRRORED;
  if (home === testFolder) return -1;
  const shared = theirs.filter((topic) => ours.includes(topic)).length;
  return shared + 1 / (2 + ours.length);
}
