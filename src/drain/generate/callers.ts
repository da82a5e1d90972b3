import type { Caller } from '../../generators/brief.ts';
import { grepWords } from '../../history/grep.ts';
import type { Snapshot } from '../../indexer/snapshot.ts';
import { callsName } from '../../languages/lexical.ts';
import { ownName } from '../../languages/symbols.ts';
import { sharedStart } from '../../system/wording.ts';
import type { Target } from '../../targets/target.ts';

const MOST_CALLERS = 6;
export const LONGEST_LINE = 160;

/** Found by name, so a namesake may be among them. Those nearest to the target come first. */
export async function callersOf(root: string, snapshot: Snapshot, target: Target): Promise<Caller[]> {
  const name = ownName(target.symbol ?? '');
  if (!name) return [];
  const isCall = ({ file, line, text }: Caller): boolean =>
    snapshot.fileAt(file)?.role === 'source' &&
    callsName(text, name) &&
    !(file === target.file && line >= target.lines[0] && line <= target.lines[1]);
  return (await grepWords(root, [name], ['-n']))
    .map(([file = '', line, text = '']) => ({ file, line: Number(line), text: text.trim().slice(0, LONGEST_LINE) }))
    .filter(isCall)
    .sort((a, b) => sharedStart(b.file, target.file) - sharedStart(a.file, target.file))
    .slice(0, MOST_CALLERS);
}
