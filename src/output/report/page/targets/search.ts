// Finds functions by words, by `file.py:17` and by `name()`.
import { greatest, least, rollup } from 'd3-array';
import type { PageFunction } from '../../data.ts';

export interface Searchable extends PageFunction {
  /** All else that it can be found by. */
  text: string;
}

/** As compilers and stack traces write it, with or without a column, or as a forge's address does. */
const PLACE = /^\(?(.+?)(?::|#l)(\d+)(?:[:-]l?\d+)?[:,)]?$/;
const CALL = /^(.+?)\(\)?$/;

/** Every word has to match. `paths` are all the files that a `file:line` may mean. */
export function search<Item extends Searchable>(items: Item[], query: string, paths: string[]): Item[] {
  const words = query.toLowerCase().match(/\S+/g) ?? [];
  return words.reduce((found, word) => {
    const [, path, line] = PLACE.exec(word) ?? [];
    const files = path ? filesMeant(path, paths) : new Set<string>();
    if (files.size > 0) return around(found, files, Number(line));
    const [, called] = CALL.exec(word) ?? [];
    const exact = called ? found.filter((item) => isCalled(item, called)) : [];
    return exact.length > 0 ? exact : found.filter((item) => textOf(item).includes(called ?? word));
  }, items);
}

/** With `./`, a path matches from the repository's root alone. */
function textOf({ name, file, text }: Searchable): string {
  return `./${name}\n./${file}:\n${text}`.toLowerCase();
}

function isCalled({ name, symbol }: Searchable, called: string): boolean {
  const own = `/${name.toLowerCase().replace(/#\d+$|\([^()]*\)$/, '')}`;
  return symbol !== null && ['.', ':', '/'].some((before) => own.endsWith(before + called));
}

/** The files whose path ends in what was typed, or else the one that an absolute path ends in. */
function filesMeant(typed: string, paths: string[]): Set<string> {
  const end = `/${typed.replaceAll('\\', '/').replace(/^(\.*\/)+/, '')}`;
  const rooted = (path: string): string => `/${path.toLowerCase()}`;
  const ending = paths.filter((path) => rooted(path).endsWith(end));
  const holding = paths.filter((path) => end.endsWith(rooted(path)));
  return new Set(ending.length > 0 ? ending : [greatest(holding, (path) => path.length) ?? []].flat());
}

/** In each file, the innermost function that holds the line. */
function around<Item extends Searchable>(items: Item[], files: Set<string>, line: number): Item[] {
  const holding = items.filter(({ file, lines: [first, last] }) => files.has(file) && first <= line && line <= last);
  const innermost = rollup(
    holding,
    (nested) => least(nested, ({ lines: [first, last] }) => last - first),
    ({ file }) => file,
  );
  return holding.filter((item) => innermost.get(item.file) === item);
}
