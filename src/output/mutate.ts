import { counted, shellWord } from '../system/wording.ts';
import type { MutateDocument } from '../verify/mutation/document.ts';
import { cautions, indented, joinBlocks } from './layout.ts';
import { countsSentence, describeSurvivor, scoreSentence, shownFixes, survivorsOf } from './mutate-wording.ts';
import { alignRows } from './table.ts';
import { type Palette, printable } from './terminal.ts';

const MOST_FUNCTIONS = 6;
const MOST_NAMES = 3;

export function renderMutation(document: MutateDocument, all: boolean, palette: Palette): string {
  const { check, notes } = document;
  return joinBlocks([
    [palette.bold(scoreSentence(document)), ...[countsSentence(document)].filter(Boolean).map(palette.dim)],
    ...(document.fixes ? fixBlocks(document, all, palette) : survivorBlocks(document, all, palette)),
    cautions(notes.map(printable), palette),
    check ? [`${check.passed ? palette.green('✓') : palette.red('✗')} --min-score: ${check.detail}`] : [],
  ]);
}

function survivorBlocks(document: MutateDocument, all: boolean, palette: Palette): string[][] {
  const every = survivorsOf(document, all);
  const listed = all ? every : every.slice(0, MOST_FUNCTIONS);
  const first = listed.find(({ shown }) => shown[0]?.symbol !== null);
  const rest = every.length - listed.length;
  return [
    listed.length > 0 ? ['No test fails when:'] : [],
    ...listed.map(({ target, shown }) => [
      palette.bold(printable(target)),
      ...indented(alignRows(shown.map((each) => [`line ${each.line}`, printable(describeSurvivor(each))]))),
    ]),
    [
      ...(rest > 0 ? [palette.dim(`and survivors in ${counted(rest, 'more function')}: --all`)] : []),
      ...(first ? [`Next: heal tests ${printable(shellWord(first.target))}`] : []),
    ],
  ];
}

function fixBlocks(document: MutateDocument, all: boolean, palette: Palette): string[][] {
  const fixes = shownFixes(document, all);
  const first = fixes.find(({ status }) => status === 'unguarded')?.functions[0];
  const rows = fixes.flatMap(({ commit, subject, status, functions, location }) => {
    const more = functions.length > MOST_NAMES ? ` and ${functions.length - MOST_NAMES} more` : '';
    const place = functions.slice(0, MOST_NAMES).join(', ') + more || location?.file;
    const paint = status === 'unguarded' ? palette.red : status === 'guarded' ? palette.green : palette.dim;
    const label = all ? `${paint(status.replace('_', ' ').padEnd('unguarded'.length))}  ` : '';
    return [
      `${label}${palette.bold(commit.slice(0, 7))} ${printable(subject)}`,
      ...(place ? [`  ${palette.dim(printable(place))}`] : []),
    ];
  });
  return [
    rows.length > 0 && !all ? ['No test fails when one of these is undone:'] : [],
    indented(rows),
    first ? [`Next: heal tests ${printable(shellWord(first))}`] : [],
  ];
}
