import type { PathConventions } from './language.ts';
import { type FolderKind, kindOfFolder } from './paths/folders.ts';
import { fileNameOf, folderOf } from './paths/segments.ts';
import { languageNameOf, languageOf } from './table.ts';

/** Vendored files count as `generated`: the project wrote neither. */
export type Role = 'source' | 'test' | 'doc' | 'generated' | 'other';

const WITHOUT_GRAMMAR: PathConventions = {
  test: /[-_.](tests?|spec|unittest)\.\w+$|^test_.*\.\w+$|[a-z0-9](Tests?|IT)\.\w+$|_SUITE\.erl$|\.bats$/,
  testSupport: /^(test|spec|rails)_helper\./,
  specFolders: true,
  generated: /\.(pb|g|freezed|[Dd]esigner|generated|gen)\.\w+$/,
  other: /\.stories\.\w+$|^(mix\.exs|Package\.swift|build\.zig)$/,
};

const DOC = /\.(mdx?|markdown|rst|adoc|asciidoc)$|^(README|CHANGELOG|CHANGES|CONTRIBUTING)(\.txt)?$/i;
const GENERATED = /\.lock$|-lock\.(json|yaml)$|^(go\.sum|npm-shrinkwrap\.json)$|\.min\.css$|\.(js|css)\.map$/;

/** `testConventions: false` gives the role that a file has when the user's own patterns say that it is no test. */
export function roleByPath(path: string, { testConventions = true } = {}): Role {
  const name = fileNameOf(path);
  const folder = kindOfFolder(folderOf(path));
  if (folder.foreign) return 'generated';
  if (testConventions && folder.test && !folder.onlySpec) return 'test';
  if (languageNameOf(name) === null) return roleOfData(name, folder);
  return roleOfCode(path, name, folder, testConventions);
}

function roleOfCode(path: string, name: string, folder: FolderKind, testConventions: boolean): Role {
  const rules = languageOf(name)?.paths ?? WITHOUT_GRAMMAR;
  if (testConventions && folder.onlySpec && rules.specFolders) return 'test';
  if (isBuilt(path, rules, folder)) return 'generated';
  if (testConventions && isNamedAsTest(name, rules, folder) && !rules.shipped?.test(path)) return 'test';
  return isBesideProduct(path, rules, folder) ? 'other' : 'source';
}

/** Whether a file in the `test` role is a fixture or a helper, and no file that a runner collects. */
export function isTestSupport(path: string): boolean {
  const name = fileNameOf(path);
  const rules = languageOf(name)?.paths ?? WITHOUT_GRAMMAR;
  const folder = kindOfFolder(folderOf(path));
  if (folder.fixtures || rules.testSupport?.test(name)) return true;
  return (folder.testSupport || rules.collectedByName === true) && !isNamedAsTest(name, rules, folder);
}

/** False where runners go by file names, so that a source's `test_connection` is no test. */
export function sourceMayHoldTests(path: string): boolean {
  return !languageOf(path)?.paths.collectedByName;
}

function roleOfData(name: string, folder: FolderKind): Role {
  if (GENERATED.test(name)) return 'generated';
  return DOC.test(name) || (folder.doc && name.endsWith('.txt')) ? 'doc' : 'other';
}

function isBuilt(path: string, rules: PathConventions, folder: FolderKind): boolean {
  return Boolean(rules.generated?.test(fileNameOf(path)) || (!folder.sources && rules.outputFolder?.test(path)));
}

function isNamedAsTest(name: string, rules: PathConventions, folder: FolderKind): boolean {
  if (rules.test.test(name) || rules.testSupport?.test(name)) return true;
  return !folder.sources && rules.testOutsideSources?.test(name) === true;
}

function isBesideProduct(path: string, rules: PathConventions, folder: FolderKind): boolean {
  const name = fileNameOf(path);
  if (folder.aside || (folder.doc && !rules.docModules) || name.startsWith('.') || rules.other?.test(name)) return true;
  return !folder.sources && Boolean(rules.otherOutsideSources?.test(name) || rules.toolPath?.test(path));
}
