import { git } from '../system/git.ts';

/** With these, `git grep` prints the same under any user configuration. */
const NEUTRAL = ['--no-color', '--no-line-number', '--no-column', '--no-recurse-submodules', '--no-textconv'];

/** Searches the working tree for whole words. Gives each line of output as its fields, the path first. */
export async function grepWords(
  root: string,
  words: string[],
  flags: string[],
  globs: string[] = [],
): Promise<string[][]> {
  const args = [
    '--no-literal-pathspecs',
    'grep',
    ...NEUTRAL,
    '-I',
    '-w',
    '-F',
    '-z',
    ...flags,
    '-f',
    '-',
    '--',
    ...globs,
  ];
  const output = await git(root, args, { input: `${[...new Set(words)].join('\n')}\n`, answers: [1] });
  return [...output.matchAll(/([^\0]+)\0([^\n]*)\n/g)].map(([, file = '', rest = '']) => [file, ...rest.split('\0')]);
}
