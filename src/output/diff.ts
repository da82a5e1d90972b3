import type { DiffDocument } from '../compare/diff/document.ts';
import { behaviourSentence, noticeOf, untriedIn } from './behaviour-wording.ts';
import {
  changedLinesSentence,
  describeDeparture,
  describeEntry,
  describeGap,
  diffCaveats,
  gapsOf,
  pathsSentence,
  severityShift,
  shownBuckets,
} from './diff-wording.ts';
import { cautions, indented, joinBlocks } from './layout.ts';
import { alignRows } from './table.ts';
import { type Palette, printable } from './terminal.ts';

const MOST_ROWS = 10;

export function renderDiff(document: DiffDocument, all: boolean, palette: Palette): string {
  const list = (rows: string[][]): string[] => {
    const shown = alignRows((all ? rows : rows.slice(0, MOST_ROWS)).map((row) => row.map(printable)));
    const hidden = rows.length - shown.length;
    return indented([...shown, ...(hidden > 0 ? [palette.dim(`and ${hidden} more: --all`)] : [])]);
  };
  const titled = (title: string, rows: string[][]): string[] =>
    rows.length > 0 ? [palette.bold(title), ...list(rows)] : [];
  const buckets = shownBuckets(document, all).map(([heading, entries]) =>
    titled(
      heading,
      entries.map((entry) => [severityShift(entry), entry.file, describeEntry(entry)]),
    ),
  );
  const named = document.from_ref === null ? '' : ` (${printable(document.from_ref)})`;
  const blocks = [
    [palette.dim(`Since ${document.from_sha.slice(0, 7)}${named}`)],
    [
      palette.bold(changedLinesSentence(document)),
      ...list(gapsOf(document).map((file) => [file.file, describeGap(file)])),
      ...[pathsSentence(document) ?? []].flat(),
    ],
    ...behaviourBlocks(document, palette),
    titled(
      'Not compared',
      untriedIn(document).map(({ target, reason }) => [target, reason ?? '']),
    ),
    ...(buckets.length > 0 ? buckets : [['No finding has changed.']]),
    titled(
      'No longer measured (not an improvement)',
      document.left_measured_set.map((one) => [one.file, describeDeparture(one)]),
    ),
    cautions(diffCaveats(document).map(printable), palette),
    document.checks.map(
      ({ check, passed, detail }) => `${passed ? palette.green('✓') : palette.red('✗')} ${check}: ${detail}`,
    ),
  ];
  return joinBlocks(blocks);
}

function behaviourBlocks(document: DiffDocument, palette: Palette): string[][] {
  const sentence = behaviourSentence(document);
  const changes = (document.behaviour_changes ?? []).map((change) => {
    const paint = change.noticed ? palette.dim : palette.yellow;
    const lines = [printable(change.call), `before  ${printable(change.before)}`, `after   ${printable(change.after)}`];
    return indented([printable(change.target), ...indented([...lines, paint(printable(noticeOf(change)))])]);
  });
  return sentence === undefined ? [] : [[palette.bold(sentence), ...(changes[0] ?? [])], ...changes.slice(1)];
}
