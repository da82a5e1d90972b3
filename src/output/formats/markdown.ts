// `status`, `diff` and `mutate` for a pull request's comment or a job's summary.
import type { DiffDocument } from '../../compare/diff/document.ts';
import { FAMILIES } from '../../findings/finding.ts';
import { bullets, prose, section } from '../../system/markdown.ts';
import type { MutateDocument } from '../../verify/mutation/document.ts';
import { behaviourSentence, noticeOf, untriedIn } from '../behaviour-wording.ts';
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
} from '../diff-wording.ts';
import { countsSentence, scoreSentence, shownFixes, survivorsOf } from '../mutate-wording.ts';
import { caveats } from '../provenance.ts';
import { HEADINGS, type StatusView, findingRow, listedIn, overview, tierCounts } from '../status.ts';
import { commandFor } from '../target-list.ts';
import { clipped, code, fitted, tableOf, words } from './fitting.ts';

const USUAL_ROWS = 15;

function notes(lines: string[], most: number): string[] {
  return section('### Keep in mind', bullets(lines.slice(0, Math.max(most, 3)).map((line) => prose(clipped(line)))));
}

export function statusMarkdown(view: StatusView): string {
  const [first] = view.targets;
  return fitted(Math.max(view.top, view.targets.length), (most) => [
    '## heal status',
    words(overview(view)),
    ...section(
      '### Test next',
      tableOf(['Function', 'Lines', 'Why'], view.targets, most, ({ target, lines, why }) => [
        code(target),
        lines.join('-'),
        why.map(({ text }) => words(text)).join('<br>'),
      ]),
      first ? `${code(commandFor('tests', first))} writes the first one's tests.` : '',
    ),
    ...FAMILIES.flatMap((family) =>
      section(
        `### ${HEADINGS[family]}: ${tierCounts(family, view) || 'nothing needs attention'}`,
        tableOf(
          ['Tier', 'Severity', 'Where', 'Finding'],
          listedIn(family, view),
          Math.min(most, view.top),
          (finding) => {
            const [tier = '', severity = '', place = '', summary = ''] = findingRow(finding, view);
            return [tier, severity, code(place), words(summary)];
          },
        ),
      ),
    ),
    FAMILIES.every((family) => listedIn(family, view).length === 0) ? 'No finding needs attention.' : '',
    ...notes(caveats(view.provenance), most),
  ]);
}

export function diffMarkdown(document: DiffDocument, all: boolean): string {
  const buckets = shownBuckets(document, all);
  const checks = document.checks.map(
    ({ check, passed, detail }) => `${passed ? 'Passed' : '**Failed**'} ${code(check)}: ${detail}`,
  );
  return fitted(all ? Infinity : USUAL_ROWS, (most) => [
    `## heal: changes since ${document.from_sha.slice(0, 7)}`,
    bullets(checks),
    [changedLinesSentence(document), pathsSentence(document)].filter(Boolean).join(' '),
    tableOf(['File', 'Gap'], gapsOf(document), most, (file) => [code(file.file), describeGap(file)]),
    behaviourSentence(document) ?? '',
    tableOf(['Call', 'Before', 'After', 'Tests'], document.behaviour_changes ?? [], most, (change) => [
      ...[change.call, change.before, change.after].map(code),
      words(noticeOf(change)),
    ]),
    tableOf(['Not compared', 'Why'], untriedIn(document), most, ({ target, reason }) => [
      code(target),
      words(reason ?? ''),
    ]),
    buckets.length === 0 ? 'No finding has changed.' : '',
    ...buckets.flatMap(([heading, entries]) => [
      `### ${heading}: ${entries.length}`,
      tableOf(['Severity', 'File', 'Finding'], entries, most, (entry) => [
        severityShift(entry),
        code(entry.file),
        words(describeEntry(entry)),
      ]),
    ]),
    ...section(
      '### No longer measured (not an improvement)',
      tableOf(['File', 'Change'], document.left_measured_set, most, (one) => [code(one.file), describeDeparture(one)]),
    ),
    ...notes(diffCaveats(document), most),
  ]);
}

export function mutateMarkdown(document: MutateDocument, all: boolean): string {
  const { check } = document;
  const survivors = survivorsOf(document, all).flatMap(({ shown }) => shown);
  return fitted(all ? Infinity : USUAL_ROWS, (most) => [
    `## heal: ${document.fixes ? 'past fixes' : 'faults that the suite would miss'}`,
    check ? `${check.passed ? 'Passed' : '**Failed**'} ${code('--min-score')}: ${check.detail}` : '',
    [scoreSentence(document), countsSentence(document).replace(/.$/, '$&.')].join(' ').trim(),
    tableOf(['Where', 'Function', 'No test fails when'], survivors, most, (each) => [
      code(`${each.file}:${each.line}`),
      each.symbol === null ? '' : code(each.symbol),
      prose(clipped(each.change)),
    ]),
    tableOf(['Fix', 'Subject', 'Functions', 'Status'], shownFixes(document, all), most, (fix) => [
      fix.commit.slice(0, 7),
      words(fix.subject),
      fix.functions.slice(0, 3).map(code).join('<br>'),
      fix.status.replace('_', ' '),
    ]),
    ...notes(document.notes, most),
  ]);
}
