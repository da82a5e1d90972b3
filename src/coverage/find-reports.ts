// Runs after every commit: it imports little, and lists each package's folder once instead of asking for every name.
import fs from 'node:fs';
import path from 'node:path';
import { errnoOf, unlessThrown } from '../system/errors.ts';
import { compareText, toRepoPath } from '../system/paths.ts';
import { expandBraces, globber, isGlob } from './glob.ts';

/** Where reporters write unless told otherwise, from the root and from each package. */
export const DEFAULT_REPORT_PATHS: readonly string[] = [
  'lcov.info',
  'coverage/lcov.info',
  'target/llvm-cov/lcov.info',
  'coverage/lcov-report/lcov.info',
  'coverage/*/lcov.info',
  'coverage/lcov/*.lcov',
  'coverage/{coverage-final.json,cobertura-coverage.xml,cobertura.xml,coverage.xml,coverage.out}',
  'coverage.{lcov,info,xml,json,out,cobertura.xml}',
  '{cobertura.xml,cover.out,c.out,jacoco.xml}',
  'build/{lcov.info,coverage.info,coverage.xml}',
  'build/reports/jacoco/*/*.xml',
  'build/reports/kover/report.xml',
  'target/site/{jacoco,jacoco-it,jacoco-aggregate}/jacoco.xml',
  'target/scala-*/{coverage-report/cobertura.xml,jacoco/report/jacoco.xml}',
];

/** Elsewhere, a file of this name is a table for people to read. */
const GO_ONLY_REPORT = 'coverage.txt';

const MANIFEST =
  /(?:^|\/)(?:package\.json|deno\.jsonc?|pyproject\.toml|setup\.(?:py|cfg)|Cargo\.toml|go\.mod|pom\.xml|build\.(?:gradle(?:\.kts)?|sbt)|composer\.json|Gemfile|pubspec\.yaml|mix\.exs|Package\.swift|[^/]+\.[cf]sproj)$/;
const NOT_OUR_PACKAGE = /(?:^|\/)(?:node_modules|vendor|third_party|testdata|fixtures?|__fixtures__)\//;
/** An sbt module has no manifest of its own. */
const SCALA_SOURCES = '/src/main/scala/';

/** What `findReports` looks at. An entry that ends in `/` is a package, and stands for the default paths inside it. */
export function reportCandidates(trackedPaths: readonly string[], configured: readonly string[] | undefined): string[] {
  if (configured) return configured.map((pattern) => pattern.replaceAll('\\', '/').replace(/\/+$/, ''));
  const packages = new Set(['./']);
  for (const file of trackedPaths) {
    const folder = packageShownBy(file);
    if (folder && !NOT_OUR_PACKAGE.test(folder)) packages.add(folder);
  }
  return [...packages];
}

function packageShownBy(file: string): string {
  return file.slice(0, (MANIFEST.test(file) ? file.lastIndexOf('/') : file.indexOf(SCALA_SOURCES)) + 1);
}

/** The reports that exist, in the order of the candidates. Those outside `root` keep an absolute path. */
export function findReports(root: string, candidates: readonly string[]): string[] {
  const glob = globber();
  const filesOf = (candidate: string): string[] => {
    const file = path.resolve(root, candidate);
    if (candidate.endsWith('/')) {
      return defaultPatternsIn(file).flatMap((pattern) => glob(file, pattern));
    }
    if (!isGlob(candidate) || fs.existsSync(file)) return [file];
    const top = path.parse(candidate).root;
    return glob(top || root, candidate.slice(top.length)).sort(compareText);
  };
  const reports = new Map<string, string>();
  for (const file of candidates.flatMap(filesOf)) {
    const identity = identityOf(file);
    if (identity !== undefined && !reports.has(identity)) reports.set(identity, toRepoPath(root, file) ?? file);
  }
  return [...reports.values()].map((report) => report || '.');
}

const PLAIN_PATTERNS = DEFAULT_REPORT_PATHS.flatMap(expandBraces);
const firstName = (pattern: string): string => pattern.split('/', 1).join('');
const FIRST_NAMES = new Set([...PLAIN_PATTERNS.map(firstName), GO_ONLY_REPORT]);

/** Those that start with a name which the folder has. Most packages have none, and cost one listing. */
function defaultPatternsIn(folder: string): string[] {
  const names = unlessThrown(() => fs.readdirSync(folder)) ?? [];
  if (!names.some((name) => FIRST_NAMES.has(name))) return [];
  const patterns = names.includes('go.mod') ? [...PLAIN_PATTERNS, GO_ONLY_REPORT] : PLAIN_PATTERNS;
  return patterns.filter((pattern) => names.includes(firstName(pattern)));
}

/** The same for every name of one file, and undefined when there is none. */
function identityOf(file: string): string | undefined {
  try {
    const { dev, ino } = fs.statSync(file, { bigint: true });
    return ino ? `${dev}:${ino}` : file;
  } catch (error) {
    // What we may not look at is kept, so that reading it names the cause.
    return errnoOf(error) === 'EACCES' ? file : undefined;
  }
}
