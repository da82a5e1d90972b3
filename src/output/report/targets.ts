// Targets with their source, cut so that the page stays small.
import { type SourceLine, sourceOf } from '../../targets/source.ts';
import { type Target, linesOf } from '../../targets/target.ts';
import { commandFor } from '../target-list.ts';
import { printable, printableBlock } from '../terminal.ts';
import type { PageLine, PageTarget } from './data.ts';
import { embedded } from './html.ts';

const SOURCE_BYTES = 2_500_000;
const LONG_STRETCH = 16;
const CONTEXT = 4;
const MOST_LINES = 400;
const WIDEST_LINE = 300;

export function pageTargets(root: string, targets: Target[]): PageTarget[] {
  let room = SOURCE_BYTES;
  return targets.map((target, at) => {
    const source = room > 0 ? excerptOf(sourceOf(root, target)) : [];
    room -= Buffer.byteLength(embedded(source));
    const missed = new Set(linesOf(target, 'line'));
    const marked = new Set([...missed, ...linesOf(target, 'branch')]);
    return {
      name: printable(target.target),
      file: printable(target.file),
      symbol: target.symbol && printable(target.symbol),
      lines: target.lines,
      rank: target.rank ?? at + 1,
      label: target.label && printable(target.label),
      neverRun: missed.size,
      partlyRun: linesOf(target, 'branch').filter((line) => !missed.has(line)).length,
      unnoticed: new Set(linesOf(target).filter((line) => !marked.has(line))).size,
      stale: target.stale,
      why: target.why.map(({ signal, text }) => ({ signal, text: printable(text) })),
      testFile: printable(target.test_file),
      command: commandFor('tests', target),
      source,
    };
  });
}

/** Leaves out the middle of each long stretch that has no gap. With no gap at all, there is no telling what matters. */
export function excerptOf(lines: SourceLine[]): PageLine[] {
  const gaps = lines.flatMap(({ gap }, at) => (gap ? at : []));
  const isShown = lines.map(() => true);
  let from = 0;
  for (const to of gaps.length > 0 ? [...gaps, lines.length] : []) {
    if (to - from >= LONG_STRETCH) isShown.fill(false, from + CONTEXT, to - CONTEXT);
    from = to + 1;
  }
  return lines
    .filter((_, at) => isShown[at])
    .slice(0, MOST_LINES)
    .map(({ line, text, gap }) => {
      const shown = printableBlock(text.length > WIDEST_LINE ? `${text.slice(0, WIDEST_LINE)}…` : text);
      return gap ? [line, shown, gap] : [line, shown];
    });
}
