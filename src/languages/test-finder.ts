import { groupBy, memoize, once } from '../system/collections.ts';
import { compareText, isWithin } from '../system/paths.ts';
import { createNameMatcher } from './pairing/by-name.ts';
import { type TestFile, helperTest } from './pairing/helpers.ts';
import { familyOf, homeOf, namingOf } from './pairing/names.ts';
import { indexFiles } from './pairing/repo-files.ts';
import { folderOf, stemOf } from './paths/segments.ts';
import { createImportResolver } from './resolver.ts';
import { isTestSupport, type Role } from './roles.ts';
import { languageNameOf } from './table.ts';

export interface TestFinder {
  /** A source's own tests. docs/languages.md has the rules. */
  testsOf: (source: string) => string[];
  /** The same or, where it has none, any that import it. */
  testsUsing: (source: string) => string[];
  /** Whether the test is named for the source, lies in its package, or imports it or a barrel above it. */
  isAimedAt: (test: string, source: string) => boolean;
}

/** What a run has shown. */
export interface SeenRuns {
  /** The test files that ran a function of the source, those that ran most first. */
  testsRunning(source: string): readonly string[];
  wasRun(test: string): boolean;
}

/** `files` are all the tracked files, manifests included. `importsOf` gives an outline's imports, and is asked only about tests. */
export function createTestFinder(
  files: readonly (TestFile & { role: Role })[],
  importsOf: (path: string) => readonly string[],
  readText: (path: string) => string | undefined,
  seen?: SeenRuns,
): TestFinder {
  const paths = files.map((file) => file.path);
  const resolve = createImportResolver(paths, readText);
  const importedBy = memoize((test: string) => new Set(importsOf(test).flatMap((name) => resolve(test, name))));
  const candidates = once(() =>
    files.filter(({ role, path }) => role === 'test' && languageNameOf(path) !== null && !isTestSupport(path)),
  );
  const importers = once(() =>
    groupBy(
      candidates().flatMap(({ path }) => [...importedBy(path)].map((imported) => ({ imported, test: path }))),
      (link) => link.imported,
    ),
  );
  const tests = once(() => {
    const isHelper = helperTest(candidates(), (path) => importers().has(path));
    return new Set(candidates().flatMap((file) => (isHelper(file) ? [] : file.path)));
  });
  const byFolder = once(() => groupBy([...tests()], folderOf));
  const byApp = once(() =>
    groupBy(
      [...tests()].filter((test) => !['', folderOf(test)].includes(homeOf(test))),
      homeOf,
    ),
  );
  const byName = once(() =>
    createNameMatcher({
      sources: files.filter(({ role }) => role === 'source').map(({ path }) => path),
      tests: [...tests()],
      files: indexFiles(paths, readText),
      importedBy,
    }),
  );

  function importing(source: string): string[] {
    const direct = (importers().get(source) ?? []).map((link) => link.test).filter((test) => tests().has(test));
    // A Go test needs no import to use its own package, and must not be outvoted by those that do import it.
    const beside = direct.length > 0 ? byFolder().get(folderOf(source)) : undefined;
    return [...new Set([...direct, ...(beside ?? []).filter((test) => sharePackage(test, source))])].sort(compareText);
  }

  function testsOf(source: string): string[] {
    const named = byName().testsOf(source).sort(compareText);
    const running = seen?.testsRunning(source).filter((test) => tests().has(test)) ?? [];
    if (running.length > 0) {
      const isNew = (test: string): boolean => !seen?.wasRun(test);
      const own = named.filter((test) => running.includes(test) || isNew(test));
      return own.length > 0 ? own : [...running, ...importing(source).filter(isNew)];
    }
    if (named.length > 0) return named;
    // Another source's test that imports this one only borrows from it.
    const isBorrower = (test: string): boolean => byName().sourcesOf(test).length > 0 && !sharePackage(test, source);
    const users = importing(source);
    if (users.every(isBorrower)) return [];
    // The tests in an app's own `tests` folder reach its views through requests, and only a few import them.
    const ofApp = (byApp().get(folderOf(source)) ?? []).filter((test) => familyOf(test) === familyOf(source));
    return [...new Set([...users, ...ofApp.filter((test) => !isBorrower(test))])].sort(compareText);
  }

  return {
    testsOf,
    testsUsing(source) {
      const own = testsOf(source);
      return own.length > 0 ? own : importing(source);
    },
    isAimedAt: (test, source) =>
      sharePackage(test, source) ||
      byName().sourcesOf(test).includes(source) ||
      [...importedBy(test)].some((imported) => imported === source || isBarrelOver(imported, source)),
  };
}

function sharePackage(test: string, source: string): boolean {
  return (
    namingOf(source).besideOnly === true && folderOf(test) === folderOf(source) && familyOf(test) === familyOf(source)
  );
}

function isBarrelOver(file: string, source: string): boolean {
  return namingOf(file).folderModules.includes(stemOf(file)) && isWithin(folderOf(file), source);
}
