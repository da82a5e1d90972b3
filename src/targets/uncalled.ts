// Finds the functions that nothing calls. Only one that never ran, and that its own file never names, costs a search.
import type { FileCoverage } from '../coverage/file-coverage.ts';
import { grepWords } from '../history/grep.ts';
import type { QuickSnapshot } from '../indexer/snapshot.ts';
import { type RepoFiles, indexFiles } from '../languages/pairing/repo-files.ts';
import { createImportResolver } from '../languages/resolver.ts';
import { languageOf } from '../languages/table.ts';
import type { Traits } from '../languages/traits/find-traits.ts';
import { groupBy } from '../system/collections.ts';
import { undefinedOnHealError } from '../system/errors.ts';
import { readTextIn } from '../system/files.ts';
import type { Outlined } from './function-history.ts';

interface Content extends Outlined {
  coverage: FileCoverage | undefined;
  traits: Traits;
}

type Unnamed = Traits['unnamed'][number] & { path: string };

/** Gives the same files, with `traits.uncalled` filled in. */
export async function withUncalled<One extends Content>(
  root: string,
  snapshot: QuickSnapshot,
  contents: One[],
): Promise<One[]> {
  const unnamed = contents.flatMap(neverRun);
  if (unnamed.length === 0) return contents;
  const byPath = groupBy(await uncalledAmong(root, snapshot, unnamed), (one) => one.path);
  return contents.map((content) => {
    const uncalled = byPath.get(content.file.path)?.map(({ symbol }) => symbol);
    return uncalled ? { ...content, traits: { ...content.traits, uncalled } } : content;
  });
}

function neverRun({ file, functions, coverage, traits }: Content): Unnamed[] {
  if (!coverage || file.aside !== undefined || file.limit !== undefined) return [];
  return traits.unnamed.flatMap((one) => {
    const { start = 0, end = 0 } = functions.find(({ symbol }) => symbol === one.symbol) ?? {};
    // Its first line may run when it is defined.
    const isInside = (line: number): boolean => start < line && line <= end;
    return coverage.missedLines.some(isInside) && !coverage.hitLines.some(isInside)
      ? [{ ...one, path: file.path }]
      : [];
  });
}

async function uncalledAmong(root: string, snapshot: QuickSnapshot, unnamed: Unnamed[]): Promise<Unnamed[]> {
  const paths = snapshot.files.map((file) => file.path);
  const files = indexFiles(paths, (file) => readTextIn(root, file));
  const closed: Unnamed[] = [];
  for (const [file, some] of groupBy(unnamed, (one) => one.path)) {
    const isOpen =
      some.some(({ reach }) => reach === 'importers') &&
      !(await languageOf(file)?.traits())?.calls?.isApplication(file, files);
    closed.push(...some.filter(({ reach }) => reach !== 'importers' || !isOpen));
  }
  const sought = closed.filter(({ reach }) => reach !== 'file').map(({ symbol }) => symbol);
  const mentions = groupBy(await search(root, sought), ({ word }) => word);
  const lone = closed.filter(
    (one) => one.reach === 'file' || mentions.get(one.symbol)?.every(({ file }) => file === one.path),
  );
  const exporters = new Set(lone.filter(({ reach }) => reach === 'importers').map((one) => one.path));
  const plain = await importedByName(root, snapshot, files, [...exporters]);
  return lone.filter((one) => one.reach !== 'importers' || plain.has(one.path));
}

/** A module that nothing imports is loaded by a framework, and one that is imported whole may be searched by name. */
async function importedByName(
  root: string,
  snapshot: QuickSnapshot,
  files: RepoFiles,
  modules: string[],
): Promise<Set<string>> {
  const rules = await Promise.all(modules.map(async (file) => (await languageOf(file)?.traits())?.calls));
  const names = modules.map((file, at) => rules[at]?.importedAs(file) ?? '');
  const mentioning = new Set((await search(root, names.filter(Boolean))).map(({ file }) => file));
  const users = [...mentioning]
    .flatMap((file) => snapshot.fileAt(file) ?? [])
    .filter((file) => file.role === 'source' && languageOf(file.path));
  const outlines = await snapshot.outlinesOf(users);
  const resolve = createImportResolver(
    snapshot.files.map((file) => file.path),
    files.read,
  );
  const imports = users.flatMap((user, at) =>
    (outlines[at]?.imports ?? [])
      .filter((specifier) => names.some((name) => specifier.includes(name)))
      .flatMap((specifier) =>
        resolve(user.path, specifier).map((imported) => ({ user: user.path, specifier, imported })),
      ),
  );
  const importsOf = groupBy(imports, ({ imported }) => imported);
  return new Set(
    modules.filter((file, at) =>
      importsOf
        .get(file)
        ?.every(({ user, specifier }) => rules[at]?.takesByName(specifier, files.read(user) ?? '', file)),
    ),
  );
}

/** Where whole words stand in the working tree. Nowhere, not even in their own files, where git cannot search. */
async function search(root: string, words: string[]): Promise<{ file: string; word: string }[]> {
  if (words.length === 0) return [];
  const found = await grepWords(root, words, ['--untracked', '-o']).catch(undefinedOnHealError);
  return found?.map(([file = '', word = '']) => ({ file, word })) ?? [];
}
