// Whether the code that a test file runs has changed too.
import { spellAll } from '../../../languages/edits/spelling.ts';
import { holds } from '../../../languages/edits/term.ts';
import { readTestCode } from '../../../languages/edits/test-code.ts';
import { unlessPastLimit } from '../../../languages/limits.ts';
import { outlineOf } from '../../../languages/outline.ts';
import { folderOf } from '../../../languages/paths/segments.ts';
import { loadedWith, namesDependencies } from '../../../languages/project-files.ts';
import { createImportResolver } from '../../../languages/resolver.ts';
import { languageOf } from '../../../languages/table.ts';
import { isTestData } from '../../../languages/test-data.ts';
import { createTestFinder } from '../../../languages/test-finder.ts';
import { memoize } from '../../../system/collections.ts';
import type { ChangedTree, TreeChange } from './changes.ts';

export interface CodeChange {
  /** Whether a file that only the old test file could reach is gone. */
  lostFile: boolean;
  /** The words that the changed code had, and no longer has. */
  lostWords: Set<string>;
}

/** Gives, for a test file, undefined when nothing that it reaches has changed. */
export async function codeChanges(tree: ChangedTree): Promise<(test: TreeChange) => Promise<CodeChange | undefined>> {
  const changed: TreeChange[] = [];
  for (const change of tree.changes.filter(({ role }) => role === 'source')) {
    const [before, after] = [
      await behaviourOf(change.path, change.before),
      await behaviourOf(change.path, change.after),
    ];
    if (before !== after) changed.push({ ...change, before, after });
  }
  const surroundings = tree.changes.filter(
    ({ path, role, before }) =>
      before !== undefined &&
      (namesDependencies(path) || (role === 'test' && /fixture|test_?data/.test(path) && isTestData(path))),
  );
  const { testsOf } = createTestFinder(tree.files, () => [], tree.read);
  const reach = sourcesReached(tree);
  return async (test) => {
    const reached = changed.length > 0 ? await reach(test) : new Set<string>();
    // A test that imports no source drives the product from outside, so any change may reach it.
    const reaches = ({ path, formerPath = path }: TreeChange): boolean =>
      reached.size === 0 ||
      path === test.path ||
      reached.has(path) ||
      reached.has(formerPath) ||
      testsOf(path).includes(test.path);
    const own = changed.filter(reaches);
    if (own.length === 0 && surroundings.length === 0) return undefined;
    const remaining = new Set(changed.flatMap(({ after }) => wordsIn(after)));
    const lostWords = new Set(own.flatMap(({ before }) => wordsIn(before)).filter((word) => !remaining.has(word)));
    return { lostFile: own.some(({ after }) => after === undefined), lostWords };
  };
}

export function wordsIn(text = ''): string[] {
  return text.match(/[\p{L}_$][\p{L}\d_$]{2,}/gu) ?? [];
}

/** A source without its comments, its layout and its own tests. */
async function behaviourOf(path: string, text: string | undefined): Promise<string | undefined> {
  const code = text === undefined ? undefined : await readTestCode(path, text).catch(unlessPastLimit);
  if (!code || code.unread.length > 0) return text;
  return spellAll(code.root.children.filter((term) => !code.testParts.some((part) => holds(part, term))));
}

function sourcesReached({ files, read }: ChangedTree): (test: TreeChange) => Promise<Set<string>> {
  const roles = new Map(files.map(({ path, role }) => [path, role]));
  const resolve = createImportResolver([...roles.keys()], read);
  const importsIn = async (path: string, text = ''): Promise<string[]> => {
    const outline = await outlineOf(path, text).catch(unlessPastLimit);
    return outline?.imports.flatMap((specifier) => resolve(path, specifier)) ?? [];
  };
  const importsOf = memoize((file: string) => importsIn(file, read(file)));
  return async ({ path, formerPath = path, before }) => {
    const reached = new Set([path, ...(await importsIn(formerPath, before)), ...packageOf(path, [...roles.keys()])]);
    for (const file of reached) {
      for (const imported of [...(await importsOf(file)), ...loadedWith(file).filter((path) => roles.has(path))])
        reached.add(imported);
    }
    return new Set([...reached].filter((file) => roles.get(file) === 'source'));
  };
}

/** The files that a test sees without importing them. */
function packageOf(test: string, paths: string[]): string[] {
  if (!languageOf(test)?.naming.besideOnly) return [];
  return paths.filter((path) => folderOf(path) === folderOf(test) && languageOf(path) === languageOf(test));
}
