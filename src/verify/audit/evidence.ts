// What git knows about the candidates.
import { HealError } from '../../system/errors.ts';
import { git } from '../../system/git.ts';

export const SEARCH = ['grep', '-n', '-F', '-w'];

/** For each symbol, the file of each line that holds it. */
export async function findMentions(root: string, symbols: string[]): Promise<Map<string, string[]>> {
  const mentions = new Map(symbols.map((symbol): [string, string[]] => [symbol, []]));
  if (symbols.length === 0) return mentions;
  const args = [...SEARCH, '-o', '-z', '-I', '--no-color', '--no-column', '--untracked', '-f', '-'];
  const output = await git(root, args, { input: symbols.join('\n'), answers: [1] });
  for (const match of new Set(output.match(/[^\0]+\0\d+\0.*\n/g))) {
    const [file = '', , symbol = ''] = match.trimEnd().split('\0');
    mentions.get(symbol)?.push(file);
  }
  return mentions;
}

/** For each of these lines, the commit that wrote it. */
export async function historyOf(root: string, file: string, lines: number[]): Promise<Map<number, string>> {
  const ranges = lines.map((line) => `-L${line},${line}`);
  const output = await git(root, [
    'blame',
    '--line-porcelain',
    '--no-textconv',
    '--root',
    '--ignore-revs-file=',
    ...ranges,
    '--',
    file,
  ]).catch((error: unknown) => {
    if (error instanceof HealError && error.code === 'git_failed') return '';
    throw error;
  });
  const history = new Map<number, string>();
  for (const [, sha = '', line, time, summary] of output.matchAll(
    /^([\da-f]{40,64}) \d+ (\d+)[^]*?^author-time (-?\d+)[^]*?^summary (.*)/gm,
  )) {
    const day = new Date(Number(time) * 1000).toISOString().slice(0, 10);
    if (/[^0]/.test(sha)) history.set(Number(line), `declared in ${sha.slice(0, 7)} on ${day}: ${summary}`);
  }
  return history;
}
