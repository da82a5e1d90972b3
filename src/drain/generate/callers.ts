import type { Caller } from '../../generators/brief.ts';
import type { Snapshot } from '../../indexer/snapshot.ts';
import { callsName } from '../../languages/lexical.ts';
import { git } from '../../system/git.ts';
import type { Target } from '../../targets/target.ts';

const MOST_CALLERS = 6;
export const LONGEST_LINE = 160;

/** Found by name, so a namesake may be among them. Those nearest to the target come first. */
export async function callersOf(root: string, snapshot: Snapshot, target: Target): Promise<Caller[]> {
  const name = target.symbol?.replace(/#\d+$/, '').split('.').at(-1);
  if (!name) return [];
  const flags = ['-z', '-n', '-I', '-w', '-F', '--no-color', '--no-column', '--full-name'];
  const found = await git(root, ['grep', ...flags, '-e', name], { answers: [1] });
  const isCall = ({ file, line, text }: Caller): boolean =>
    snapshot.fileAt(file)?.role === 'source' &&
    callsName(text, name) &&
    !(file === target.file && line >= target.lines[0] && line <= target.lines[1]);
  return [...found.matchAll(/([^\0\n]+)\0(\d+)\0(.*)/g)]
    .map(([, file = '', line, text = '']) => ({ file, line: Number(line), text: text.trim().slice(0, LONGEST_LINE) }))
    .filter(isCall)
    .sort((a, b) => sharedStart(b.file, target.file) - sharedStart(a.file, target.file))
    .slice(0, MOST_CALLERS);
}

export function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}
