// From a file to its package and runner. It reads manifests and runs nothing.
import path from 'node:path';
import type { Project } from '../config/project.ts';
import { type PathRules, isAttributesFile, pathRules } from '../indexer/roles.ts';
import { isTestSupport } from '../languages/roles.ts';
import { languageNameOf } from '../languages/table.ts';
import { groupBy, memoize } from '../system/collections.ts';
import { statIfPresent } from '../system/files.ts';
import { listFiles } from '../system/git.ts';
import { compareText } from '../system/paths.ts';
import { NO_INVOCATION, choose } from './choose.ts';
import { endToEndSuites, nearestSuite, ownerOfTest } from './end-to-end.ts';
import type { Suite } from './runner.ts';
import { RUNNERS } from './runners.ts';
import { NEVER_WORK } from './scratch/contents.ts';

export interface Suites {
  /** As `Suite.repoFiles`. */
  files: readonly string[];
  /** The suite of a source or test file, which need not exist yet. One package and runner is always the same object. */
  suiteOf(file: string): Suite | undefined;
  /** The suite that could drive a file through a browser. It measures no lines, so `withTests` leaves it out. */
  endToEndSuiteOf(file: string): Suite | undefined;
  /** The suites that have tests, by folder. */
  withTests(): Suite[];
  /** Every production file that the settings do not exclude, with a suite or without. */
  isSource(file: string): boolean;
  testFilesOf(suite: Suite): string[];
  sourcesOf(suite: Suite): string[];
}

export async function findSuites(project: Project): Promise<Suites> {
  const { root } = project.repository;
  const listed = await listFiles(root, '--cached', '--others', '--exclude-standard', ...NEVER_WORK);
  const repoFiles = [...new Set(listed)].sort(compareText);
  const rules = await pathRules(project, repoFiles.filter(isAttributesFile));
  const switches = { tags: project.config.tests.build_tags, features: project.config.tests.features };
  const shared = {
    repoFiles,
    switches,
    custom: project.config.tests.custom_runner,
    env: project.config.tests.services.env,
  };
  const isTest = (file: string): boolean => rules.roleOf(file) === 'test';
  const byPlace = new Map<string, Suite | undefined>();
  const byName = new Map<string, Suite>();
  const browsers = endToEndSuites({ ...shared, isTest, invocation: NO_INVOCATION, fallback: false });
  const suiteOf = (file: string): Suite | undefined => {
    const browser = browsers.length > 0 && isTest(file) && ownerOfTest(browsers, root, file);
    if (browser) return browser;
    const place = `${path.posix.dirname(file)}\0${path.posix.extname(file)}`;
    if (!byPlace.has(place)) {
      const choice = choose(project, file, repoFiles);
      const name = `${choice?.folder}\0${choice?.runner}`;
      if (choice && !byName.has(name)) byName.set(name, { ...choice, ...shared, isTest });
      byPlace.set(place, byName.get(name));
    }
    return byPlace.get(place);
  };
  const endToEndSuiteOf = (file: string): Suite | undefined => nearestSuite(browsers, file);
  return { suiteOf, endToEndSuiteOf, ...membership(root, repoFiles, rules, suiteOf) };
}

function membership(
  root: string,
  files: string[],
  rules: PathRules,
  suiteOf: Suites['suiteOf'],
): Omit<Suites, 'suiteOf' | 'endToEndSuiteOf'> {
  const isRunnable = (file: string, role: 'source' | 'test'): boolean =>
    languageNameOf(file) !== null &&
    rules.roleOf(file) === role &&
    !rules.isExcluded(file) &&
    !(role === 'test' && isTestSupport(file)) &&
    statIfPresent(path.join(root, file)) !== undefined;
  const groupOf = memoize((role: 'source' | 'test') => {
    const runnable = files.filter((file) => isRunnable(file, role));
    const groups = groupBy(runnable, suiteOf);
    groups.delete(undefined);
    return groups as Map<Suite, string[]>;
  });
  return {
    files,
    isSource: (file) => rules.roleOf(file) === 'source' && !rules.isExcluded(file),
    testFilesOf: (suite) => groupOf('test').get(suite) ?? [],
    sourcesOf: (suite) => groupOf('source').get(suite) ?? [],
    withTests() {
      const unnamed = [...groupOf('source').keys()].filter(({ runner }) => RUNNERS[runner].inlineTests);
      const named = [...groupOf('test').keys()].filter(({ runner }) => !RUNNERS[runner].endToEnd);
      return [...new Set([...named, ...unnamed])].sort((a, b) => compareText(a.folder, b.folder));
    },
  };
}
