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
  const words = invocation.args.map(unquoted);
  const named = words.filter((word, at) => !word.startsWith('-') && !valued.test(words[at - 1] ?? ''));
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
