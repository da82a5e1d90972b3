// A verdict also rests on the code between the test and its function, and on what that function uses.
import type { Snapshot } from '../../indexer/snapshot.ts';
import type { Outline } from '../../languages/outline.ts';
import { folderOf } from '../../languages/paths/segments.ts';
import { createImportResolver } from '../../languages/resolver.ts';
import { namesInSymbol } from '../../languages/symbols.ts';
import { languageOf } from '../../languages/table.ts';
import { groupBy, memoize, once } from '../../system/collections.ts';
import { readTextOrEmpty, splitLines } from '../../system/files.ts';
import { digest, textOfFunction, wordsOf } from '../../targets/grounds.ts';

/** A function, or a statement outside all. */
interface Declaration {
  file: string;
  symbol: string | null;
  names: string[];
  words: Set<string>;
  digest: string;
}

/** A digest of a function's callers and callees at any distance, with their constants. Null stands for the code outside functions. */
export type CallGraph = (file: string, symbol: string | null) => string;

const DECLARED = /([\p{L}\d_$]+)\s*(?::[^=\n]*)?=(?!=)|\b(?:class|enum|struct|type|as)\s+([\p{L}\d_$]+)/gu;

/** A use is a mention of a name in a file that imports its home, so it errs towards too many. */
export async function readCallGraph(root: string, snapshot: Snapshot): Promise<CallGraph> {
  const sources = snapshot.files.filter(({ role }) => role === 'source');
  const outlines = new Map((await snapshot.outlinesOf(sources)).map((outline, at) => [sources[at]?.path, outline]));
  const read = (file: string): string => readTextOrEmpty(root, file);
  const resolver = once(() =>
    createImportResolver(
      snapshot.files.map(({ path }) => path),
      read,
    ),
  );
  const importsOf = memoize((file: string) => outlines.get(file)?.imports.flatMap((name) => resolver()(file, name)));
  const visibleFrom = memoize((file: string) => closureOf([file], (each) => importsOf(each) ?? []));
  const sees = ({ file: user }: Declaration, { file: home }: Declaration): boolean =>
    visibleFrom(user).has(home) ||
    (Boolean(languageOf(user)?.project.sharesFolder) && folderOf(user) === folderOf(home));
  const declaredIn = memoize((file: string) => declarationsOf(file, splitLines(read(file)), outlines.get(file)));
  const indexBy = (keysOf: (each: Declaration) => Iterable<string>): ((key: string) => Declaration[]) => {
    const index = once(() =>
      groupBy(
        sources
          .flatMap(({ path }) => declaredIn(path))
          .flatMap((each) => [...keysOf(each)].map((key) => ({ key, each }))),
        ({ key }) => key,
      ),
    );
    return (key) =>
      index()
        .get(key)
        ?.map(({ each }) => each) ?? [];
  };
  const [named, mentioning] = [indexBy(({ names }) => names), indexBy(({ words }) => words)];
  const usedBy = memoize((user: Declaration) => [...user.words].flatMap(named).filter((each) => sees(user, each)));
  const usersOf = memoize((used: Declaration) => used.names.flatMap(mentioning).filter((each) => sees(each, used)));
  const inFile = memoize((file: string) =>
    memoize((symbol: string | null) => {
      const own = declaredIn(file).filter((each) => each.symbol === symbol);
      const callers = [...closureOf(own, usersOf)];
      // All that the callers call would be the whole program, by way of its entry point.
      const constants = callers.flatMap(usedBy).filter((each) => each.symbol === null);
      return digest(
        [...new Set([...closureOf(own, usedBy), ...callers, ...constants])].map((each) => each.digest).sort(),
      );
    }),
  );
  return (file, symbol) => inFile(file)(symbol);
}

function declarationsOf(file: string, lines: string[], outline: Outline | undefined): Declaration[] {
  const functions = outline?.functions ?? [];
  const declared = (symbol: string | null, names: string[], text: string): Declaration => ({
    file,
    symbol,
    names,
    words: wordsOf(text),
    digest: digest(text),
  });
  const statements = textOfFunction(lines, functions, null).split(/\n(?=[\p{L}_$])/u);
  return [
    ...functions.map(({ symbol, start, end }) =>
      declared(symbol, namesFor(symbol), lines.slice(start - 1, end).join('\n')),
    ),
    ...statements.flatMap((text) => {
      const names = [...text.matchAll(DECLARED)].map(([, assigned, other]) => assigned ?? other ?? '');
      return names.length > 0 ? declared(null, names, text) : [];
    }),
  ];
}

/** A constructor or an operator runs where only its class is named. */
function namesFor(symbol: string): string[] {
  return namesInSymbol(symbol).slice(/\.(constructor|__\w+__)(#\d+)?$/.test(symbol) ? -2 : -1);
}

function closureOf<Item>(first: Item[], nextTo: (item: Item) => Item[]): Set<Item> {
  const all = new Set(first);
  for (const item of all) for (const next of nextTo(item)) all.add(next);
  return all;
}
