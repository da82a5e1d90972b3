import { groupBy, memoize } from '../system/collections.ts';
import { compareText, isWithin } from '../system/paths.ts';
import { familyOf, homeOf, namingOf, subjectsOfSource, subjectsOfTest, topicsOf } from './pairing/names.ts';
import {
  extensionOf,
  fileNameOf,
  folderOf,
  foldersAbove,
  joinPath,
  pathBelow,
  segmentsOf,
  stemOf,
} from './paths/segments.ts';
import { isTestSupport } from './roles.ts';
import { languageOf } from './table.ts';

/**
 * Where a new test for `source` belongs: in the one of `ownTests` that bears its name, or else where the nearest of the
 * project's tests suggest, or else where the language's convention puts it. The file may exist already.
 * A source that holds tests is among its `ownTests`.
 */
export type TestFileSuggester = (source: string, ownTests?: readonly string[]) => string;

/** The tests whose habits a new one should follow. */
interface Examples {
  /** Spread evenly, where there are more than it takes to see a habit. */
  tests: string[];
  /** Every folder that holds one, at any depth. */
  folders: Set<string>;
}

const MOST_EXAMPLES = 200;

interface ExistingTests {
  examplesFor(source: string): Examples;
  inFolder(folder: string): string[];
}

export function testFileSuggester(existingTests: readonly string[]): TestFileSuggester {
  const byFolder = groupBy(existingTests, folderOf);
  const existing = {
    examplesFor: exampleFinder(existingTests),
    inFolder: (folder: string) => byFolder.get(folder) ?? [],
  };
  return (source, ownTests = []) => suggest(source, existing, ownTests);
}

function suggest(source: string, existing: ExistingTests, ownTests: readonly string[]): string {
  const habitual = habitualTestFile(source, existing);
  const { onlyInline } = namingOf(source);
  if (onlyInline && (onlyInline.test(source) || ownTests.includes(source))) return source;
  const keys = subjectsOfSource(source).map(({ key }) => key);
  const namesakes = ownTests.filter((test) => test !== source && keys.includes(subjectsOfTest(test)[0]?.key ?? ''));
  if (namesakes.length > 0) return namesakes.includes(habitual) ? habitual : (namesakes[0] as string);
  if (onlyInline && existing.inFolder(folderOf(habitual)).length === 0) return source;
  return clearOfFolders(habitual, source, existing);
}

/** Python cannot have a module beside a package of the same name, so the file goes into that package. */
function clearOfFolders(habitual: string, source: string, existing: ExistingTests): string {
  const folder = joinPath(folderOf(habitual), stemOf(habitual));
  const isTaken = existing.inFolder(folder).some((test) => familyOf(test) === familyOf(source));
  return isTaken && !namingOf(source).fixedPlace ? joinPath(folder, fileNameOf(habitual)) : habitual;
}

function habitualTestFile(source: string, existing: ExistingTests): string {
  const naming = namingOf(source);
  const root = packageRootOf(source);
  const conventional = joinPath(root, naming.defaultTestFile(pathBelow(root, source)));
  if (naming.fixedPlace) return conventional;
  const { tests, folders } = existing.examplesFor(source);
  if (tests.length === 0) return conventional;
  const folder = commonest(tests.map((test) => folderLike(test, source, root, folders)));
  return joinPath(folder, commonest(tests.map((test) => nameLike(test, source, conventional))));
}

/** The folder above `src`, or a member of a workspace folder. */
function packageRootOf(source: string): string {
  return (/^(?:(.*?)\/)?src\//.exec(source) ?? /^((?:packages|crates|apps|libs)\/[^/]+)\//.exec(source))?.[1] ?? '';
}

/** Every source of one folder and extension has the same examples, and a large repository has thousands of each. */
function exampleFinder(existingTests: readonly string[]): ExistingTests['examplesFor'] {
  const modelsOf = memoize((extension: string) => modelTests(existingTests, `a.${extension}`));
  const nearest = memoize((place: string) => {
    const near = nearestTo(place, modelsOf(extensionOf(place)));
    const step = Math.ceil(near.length / MOST_EXAMPLES);
    return { tests: near.filter((_, at) => at % step === 0), folders: new Set(near.flatMap(foldersAbove)) };
  });
  return (source) => nearest(joinPath(folderOf(source), `a.${extensionOf(source)}`));
}

/** The unit tests in the source's language. Where tests are usually named as such, the other files are helpers. */
function modelTests(existingTests: readonly string[], source: string): string[] {
  const [family, { affix }] = [familyOf(source), namingOf(source)];
  const tests = existingTests.filter((test) => familyOf(test) === family && !isTestSupport(test));
  const named = tests.filter((test) => affix.test(stemOf(test)));
  return (named.length * 3 >= tests.length ? named : tests).filter((test) => !END_TO_END.test(test));
}

const END_TO_END = /(^|[/.])(e2e|cypress|playground|examples?)[/.]/;

/** The tests of the innermost folder around the source that has any. */
function nearestTo(source: string, tests: string[]): string[] {
  for (const folder of foldersAbove(source)) {
    const near = tests.filter((test) => isWithin(folder, test));
    const own = near.filter((test) => homeOf(test) === folder);
    if (near.length > 0) return own.length > 0 ? own : near;
  }
  return [];
}

/** The folder that stands to `source` as the test's folder stands to the code that it tests. */
function folderLike(test: string, source: string, root: string, testFolders: Set<string>): string {
  const home = homeOf(test);
  const [tree, ...below] = segmentsOf(pathBelow(home, folderOf(test)));
  const sourceFolder = folderOf(source);
  if (tree === undefined) return sourceFolder;
  if (tree === '__tests__' && below.length === 0 && home !== root) return joinPath(sourceFolder, tree);
  const base = isWithin(home, source) ? home : root;
  const firstTopic = below.findIndex((name) => topicsOf(name).length > 0);
  const top = joinPath(base, tree, ...(firstTopic < 0 ? below : below.slice(0, firstTopic)));
  const topics = topicsOf(pathBelow(base, sourceFolder));
  if (sourceFolder.includes('src/main/')) return joinPath(top, ...topics);
  // A Python tree of tests often leaves out the package's own name.
  const mirrors = [topics, topics.slice(1)].filter((names) => names.length > 0);
  const mirror = mirrors.find(([first]) => testFolders.has(joinPath(top, first ?? '')));
  return joinPath(top, ...(mirror ?? []));
}

function nameLike(test: string, source: string, conventional: string): string {
  const { affix, folderModules } = namingOf(source);
  const stem = stemOf(test);
  const match = affix.exec(stem);
  if (match?.[0] === stem) return fileNameOf(conventional);
  // SvelteKit keeps names that open with `+` for its routes.
  const ownStem = stemOf(source).replace(/^\+/, '');
  const subject = folderModules.includes(ownStem) ? stemOf(conventional).replace(affix, '') : ownStem;
  const name = match?.index === 0 ? match[0] + subject.replace(/^_+/, '') : subject + (match?.[0] ?? '');
  const cased = /^[A-Z]/.test(match?.[0] ?? '') ? name.replace(/^./, (first) => first.toUpperCase()) : name;
  // Only a test with JSX in it needs the longer extension.
  const isJsx = [source, test].some((path) => extensionOf(path).endsWith('sx'));
  return `${cased}.${extensionOf(isJsx && languageOf(source) === languageOf(test) ? source : test)}`;
}

function commonest(values: string[]): string {
  const groups = [...groupBy(values, (value) => value)];
  return groups.sort(([a, as], [b, bs]) => bs.length - as.length || compareText(a, b))[0]?.[0] ?? '';
}
