// The report of a drain, fit for the description of a pull request.
import type { CheckReport } from '../drain/events.ts';
import { WAY_PHRASES } from '../runners/confinement/way.ts';
import { bullets, codeBlock, inlineCode, plainText, prose, section, table } from '../system/markdown.ts';
import { counted } from '../system/wording.ts';
import { printableBlock } from './terminal.ts';
import type { CoverageChange, TargetReport, TestReport, TestsDocument } from './tests-document.ts';
import {
  costLines,
  coverageShift,
  driftDiffs,
  firstLine,
  headline,
  isAboutSkips,
  passedOverLines,
  revertedRepairs,
  stopLines,
  verdictPhrase,
} from './tests-wording.ts';

const MOST_LISTED = 20;

export function testsMarkdown(document: TestsDocument): string {
  const { targets, possible_product_bugs, needs_human, already_failing, notes } = document;
  const bugs = possible_product_bugs.map(({ test, report }) => `${plainText(test)}: ${inlineCode(report)}`);
  const alreadyFailing = already_failing.map(({ file, test }) => `${inlineCode(file)}: ${plainText(test)}`);
  const parts = [
    `## ${headline(document)}`,
    ...stopLines(document),
    summaryTable(document),
    ...passedOverLines(document),
    ...section('### Possible product bugs', bullets(bugs)),
    ...section(
      '### Needs a human',
      bullets(needs_human.map(({ report }) => inlineCode(report))),
      ...driftDiffs(document).map((diff) => codeBlock(diff, 'diff')),
    ),
    ...targets.flatMap(targetSection),
    ...section('### How it was checked', bullets([...checkLines(document), ...costLines(document).map(plainText)])),
    ...section('### Failing before this run', bullets(shortened(alreadyFailing))),
    ...section('### Notes', bullets(notes.map(prose))),
  ];
  return printableBlock(`${parts.join('\n\n')}\n`);
}

function summaryTable({ targets, coverage }: TestsDocument): string {
  const cells = (change: CoverageChange | null): string[] =>
    (['lines', 'branches'] as const).map((unit) => (change && coverageShift(change, unit)) || 'not measured');
  const rows = targets.map(({ target, rank, stand_in_for, outcome, tests, coverage: change }) => [
    `${inlineCode(target)}${stand_in_for ? `, stand-in for ${inlineCode(stand_in_for)}` : ''}`,
    String(rank ?? ''),
    outcome,
    `${tests.filter(({ landed }) => landed).length} of ${tests.length}`,
    ...cells(change),
  ]);
  const head = ['Target', 'Rank', 'Outcome', 'Tests landed', "File's lines covered", "File's branches covered"];
  return table([head, ...rows, ['All measured files', '', '', '', ...cells(coverage)]]);
}

function targetSection(target: TargetReport): string[] {
  const { tests, remaining_lines: gaps, iterations, repairs } = target;
  const facts = [
    ...target.why.map(({ text }) => prose(text)),
    ...(target.tier_fallback ? [`Fell back to the ${target.tier} tier: ${prose(target.tier_fallback)}`] : []),
    ...(repairs.length > 0 ? [`Heal loop: ${counted(iterations, 'run')}, ${counted(repairs.length, 'repair')}`] : []),
    ...revertedRepairs(target).map((report) => `Repair reverted: ${inlineCode(report)}`),
    ...(target.files.length > 0 ? [`Wrote: ${target.files.map(inlineCode).join(', ')}`] : []),
    ...(gaps.length > 0
      ? [`Still uncovered: ${gaps.length === 1 ? 'line' : 'lines'} ${shortened(gaps.map(String)).join(', ')}`]
      : []),
  ];
  const rows = tests.map((test) => [
    plainText(test.name),
    plainText(verdictPhrase(test, isAboutSkips(target))),
    evidenceOf(test),
  ]);
  return section(
    `### ${inlineCode(target.target)}`,
    prose(target.detail ?? ''),
    bullets(facts),
    rows.length > 0 ? table([['Test', 'Verdict', 'Evidence'], ...rows]) : '',
  );
}

function evidenceOf({ card, detail, pins }: TestReport): string {
  if (!card || detail) return prose(firstLine(detail));
  const pinned = pins === undefined ? '' : ` Pins today's behaviour: ${inlineCode(firstLine(pins))}`;
  return `Fails when ${prose(card.fails_when)}. New because ${prose(card.why_new)}.${pinned}`;
}

function checkLines({ tiers, services, checks, run_id, confinement }: TestsDocument): string[] {
  const counts = Object.entries(tiers).map(([tier, count]) => `${count} ${tier}`);
  return [
    ...(counts.length > 0 ? [`Tests landed by tier: ${counts.join(', ')}`] : []),
    ...(confinement ? [`Tests and mutants ran ${WAY_PHRASES[confinement]}`] : []),
    ...new Set(checks.map(checkLine)),
    ...(services ? [`Real services: ${[services.source, ...services.names].map(inlineCode).join(', ')}`] : []),
    `Recorded as ${inlineCode(`heal runs ${run_id}`)}`,
  ];
}

function checkLine({ tool, kind, folder, ran, detail }: CheckReport): string {
  const name = `${tool}${folder && ` in ${inlineCode(folder)}`}`;
  if (!ran) return `${name} did not run: ${plainText(detail ?? '')}`;
  return `${name}: ${kind === 'format' ? 'formatted the new text' : 'no new complaint about what landed'}`;
}

function shortened(items: string[]): string[] {
  return items.length > MOST_LISTED
    ? [...items.slice(0, MOST_LISTED), `and ${items.length - MOST_LISTED} more`]
    : items;
}
