import path from 'node:path';
import picomatch from 'picomatch';
import type { Suite } from '../runner.ts';
import { unquoted } from './shell.ts';

/**
 * Where a new test file has to lie for a script that names its files: `file` if one of them matches, and otherwise
 * what the first makes of its name. `valued` are the flags that take the next word; `usual` stands in for no path at all.
 */
export function placeAmongPaths(
  { folder, invocation }: Suite,
  file: string,
  valued: RegExp,
  usual: string[] = [],
): string {
  const named = pathsAmong(invocation.args, valued);
  const patterns = (named.length > 0 ? named : usual).map((word) => path.posix.join(folder, word).replace(/\/$/, ''));
  const isFolder = (pattern: string): boolean => !/[.*]/.test(path.posix.basename(pattern));
  const collects = (test: string): boolean =>
    patterns.some((pattern) => (isFolder(pattern) ? test.startsWith(`${pattern}/`) : picomatch.isMatch(test, pattern)));
  if (patterns.length === 0 || named.some((word) => /[$`]/.test(word)) || collects(file)) return file;
  const name = path.posix.basename(file);
  const stem = name.replace(/([.-](test|spec))?\.\w+$/, '');
  const places = patterns.flatMap((pattern) => {
    if (isFolder(pattern)) return `${pattern}/${name}`;
    const { base } = picomatch.scan(pattern);
    const filled = pattern
      .replaceAll('**/', '')
      .replace(/\{([^,}]*)[^}]*\}/g, '$1')
      .replace('*', stem);
    return [path.posix.join(base, name), filled];
  });
  return places.find(collects) ?? file;
}

/** The files, folders and patterns among a script's words. */
export function pathsAmong(args: readonly string[], valued: RegExp): string[] {
  const words = args.map(unquoted);
  return words.filter((word, at) => !word.startsWith('-') && !valued.test(words[at - 1] ?? ''));
}

const AFFIXES = ['.test', '.spec', 'Spec', '-spec', '_spec', '-test', '_test', ''];

/** The same for a runner whose settings list globs, relative to the package. One that opens with `!` leaves files out. */
export function placeAmongGlobs({ folder, isTest }: Suite, file: string, globs: readonly string[]): string {
  const within = (glob: string): string =>
    path.posix.join(folder, glob, /[.*]/.test(path.posix.basename(glob)) ? '' : '**');
  const wanted = globs.filter((glob) => !glob.startsWith('!')).map(within);
  const ignore = globs.filter((glob) => glob.startsWith('!')).map((glob) => within(glob.slice(1)));
  const collects = picomatch(wanted, { ignore });
  if (collects(file)) return file;
  const { dir, name, ext } = path.posix.parse(file);
  const stem = name.replace(/[._-](test|spec)$|Spec$/, '');
  // Two sources of one name stay apart where the glob allows for folders.
  const below = path.posix.relative(folder, dir).replace(/^(src|source|lib|tests?|specs?)(\/|$)/, '');
  const bases = wanted.map((glob) => picomatch.scan(glob).base);
  const folders = [
    dir,
    ...bases.flatMap((base) => [path.posix.join(base, below), base, path.posix.join(base, 'test')]),
  ];
  const names = [...AFFIXES.map((affix) => stem + affix), `test-${stem}`];
  const places = [ext, '.ts', '.js', '.mjs', '.cjs'].flatMap((extension) =>
    folders.flatMap((each) => names.map((one) => path.posix.join(each, one + extension))),
  );
  return places.find((place) => collects(place) && isTest(place)) ?? file;
}
