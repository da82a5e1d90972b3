// What the repository says about the candidates.
import type { FileTree } from '../../languages/assertions/codebase.ts';
import { undefinedOn } from '../../system/errors.ts';
import { git } from '../../system/git.ts';

export const SEARCH = ['grep', '-n', '-F', '-w'];

/** For each symbol, how many lines of production code hold it. `git grep` would search once for each. */
export function countMentions({ paths, roleOf, read }: Required<FileTree>, symbols: string[]): Map<string, number> {
  const mentions = new Map(symbols.map((symbol) => [symbol, 0]));
  if (symbols.length === 0) return mentions;
  for (const file of paths.filter((path) => roleOf(path) === 'source')) {
    for (const line of read(file)?.split('\n') ?? []) {
      for (const word of new Set(line.match(/[\w$]+/g))) {
        const count = mentions.get(word);
        if (count !== undefined) mentions.set(word, count + 1);
      }
    }
  }
  return mentions;
}

/** For each of these lines, the commit that wrote it. */
export async function historyOf(root: string, file: string, lines: number[]): Promise<Map<number, string>> {
  const ranges = lines.map((line) => `-L${line},${line}`);
  const flags = ['--line-porcelain', '--no-textconv', '--root', '--ignore-revs-file='];
  const output = (await git(root, ['blame', ...flags, ...ranges, '--', file]).catch(undefinedOn('git_failed'))) ?? '';
  const history = new Map<number, string>();
  for (const [, sha = '', line, time, summary] of output.matchAll(
    /^([\da-f]{40,64}) \d+ (\d+)[^]*?^author-time (-?\d+)[^]*?^summary (.*)/gm,
  )) {
    const day = new Date(Number(time) * 1000).toISOString().slice(0, 10);
    if (/[^0]/.test(sha)) history.set(Number(line), `declared in ${sha.slice(0, 7)} on ${day}: ${summary}`);
  }
  return history;
}
