import type { ConfiguredCommand } from '../drain/results.ts';
import { groupBy } from '../system/collections.ts';
import { counted, shellWord } from '../system/wording.ts';
import { type Palette, printable, printableBlock } from './terminal.ts';
import type { CoverageChange, TargetReport, TestReport, TestsDocument, TestsPlan } from './tests-document.ts';
import {
  costLines,
  coverageShift,
  driftDiffs,
  firstLine,
  headline,
  isAboutSkips,
  landedPhrase,
  passedOverLines,
  rankPhrase,
  revertedRepairs,
  stopLines,
  verdictPhrase,
} from './tests-wording.ts';

export function renderCommands(commands: ConfiguredCommand[]): string {
  const lines = commands.map(({ key, command }) => `  ${key}: ${printable(command)}`);
  return commands.length > 0 ? ["The project's commands, run in the scratch copy:", ...lines].join('\n') : '';
}

/** The targets and why they were chosen, with everything that would run. */
export function renderPlan(document: TestsPlan, palette: Palette): string {
  const { targets, generator } = document;
  const list = targets.flatMap(({ target, rank, stand_in_for, runner, tier, tier_fallback, why, reason, detail }) => [
    `${rank === null ? '-' : `${rank}.`} ${palette.bold(printable(target))}${runner ? palette.dim(` · ${runner}${tier === 'unit' ? '' : `, ${tier}`}`) : ''}`,
    ...(stand_in_for ? [`   ${palette.yellow('stand-in')} for ${printable(stand_in_for)}`] : []),
    ...why.map(({ text }) => `   ${printable(text)}`),
    ...(tier_fallback ? [`   ${palette.yellow(`${tier} tier:`)} ${printable(tier_fallback)}`] : []),
    ...(reason === 'no_runner' || reason === 'cannot_test'
      ? [`   ${palette.yellow('skipped:')} ${printable(detail ?? '')}`]
      : []),
  ]);
  return paragraphs([list.join('\n'), ...passedOverLines(document), `Generator: ${printable(generator)}`]);
}

export function renderPatch(patch: string, palette: Palette): string {
  const colours: Record<string, (line: string) => string> = { '+': palette.green, '-': palette.red, '@': palette.cyan };
  const lines = printableBlock(patch.trimEnd()).split('\n');
  return lines
    .filter((line) => !/^(index|new file mode|diff --git) /.test(line))
    .map((line) => colours[line.charAt(0)]?.(line) ?? line)
    .join('\n');
}

/** `runFolder` is where the run is kept, as the user would type it. */
export function renderTests(document: TestsDocument, palette: Palette, runFolder: string): string {
  const { possible_product_bugs, needs_human, notes } = document;
  const body = document.dry_run ? [renderPlan(document, palette)] : outcomeBlocks(document, palette, runFolder);
  const unchecked = document.checks
    .filter(({ ran }) => !ran)
    .map(({ tool, detail }) => `${tool} did not run: ${detail}.`);
  const decisions = [
    ...possible_product_bugs.flatMap(({ report, test }) => [palette.red(printable(report)), `  in ${printable(test)}`]),
    ...needs_human.map(({ report }) => palette.red(printable(report))),
  ];
  return paragraphs([
    [palette.bold(headline(document)), ...stopLines(document)].join('\n'),
    ...body,
    decisions.join('\n'),
    ...driftDiffs(document).map((diff) => renderPatch(diff, palette)),
    [...notes, ...new Set(unchecked)].map((note) => `${palette.yellow('note:')} ${printable(note)}`).join('\n'),
    footer(document, palette, runFolder).join('\n'),
  ]);
}

/** Targets that were skipped in the same words are listed together, and the words come once. */
function outcomeBlocks(document: TestsDocument, palette: Palette, runFolder: string): string[] {
  const groups = groupBy(document.targets, ({ target, outcome, tests, detail, stand_in_for }) =>
    outcome === 'skipped' && tests.length === 0 ? `${stand_in_for === undefined} ${detail}` : target,
  );
  const blocks = [...groups.values()].map((alike) => {
    const lines = alike.map((target) => targetLines(target, palette, runFolder));
    return [...lines.map(([heading]) => heading), ...(lines[0]?.slice(1) ?? [])].join('\n');
  });
  return [...blocks, ...passedOverLines(document)];
}

function targetLines(target: TargetReport, palette: Palette, runFolder: string): string[] {
  const colour = { landed: palette.green, rejected: palette.yellow, failed: palette.red, skipped: palette.dim };
  const gain = target.outcome === 'landed' ? gainOf(target.coverage) : '';
  const facts = [printable(rankPhrase(target)), gain && `its file's ${gain}`].filter(Boolean);
  const apply = (patch: string): string => `git apply ${printable(shellWord(`${runFolder}/${patch}`))}`;
  // Beside tests that landed, the reasons for each cut are noise. The report has them.
  const cut = target.tests.filter(
    ({ verdict }) => verdict === 'reject' && target.outcome === 'landed' && !isAboutSkips(target),
  );
  const shown = target.tests.filter((test) => !cut.includes(test));
  const details = [
    target.detail && printable(target.detail),
    target.tier_fallback && `${target.tier} tier: ${printable(target.tier_fallback)}`,
    ...shown.flatMap((test) => testLines(test, isAboutSkips(target), palette)),
    cut.length > 0 &&
      palette.dim(`- ${cut.length} more cut: ${[...new Set(cut.map(({ reason }) => reason))].join(', ')}`),
    ...revertedRepairs(target).map((report) => `repair reverted: ${printable(report)}`),
    target.files.length > 0 && `wrote ${printable(target.files.join(', '))}`,
    target.commit && `committed as ${target.commit.slice(0, 7)}`,
    target.patch && target.outcome !== 'landed' && `to take the kept tests: ${apply(target.patch)}`,
    target.failing_patch && `to see the failing tests: ${apply(target.failing_patch)}`,
  ];
  return [
    `${colour[target.outcome](target.outcome)} ${palette.bold(printable(target.target))}${palette.dim(facts.map((fact) => ` · ${fact}`).join(''))}`,
    ...details.filter(Boolean).map((line) => `  ${line}`),
  ];
}

function testLines(test: TestReport, wasSkipped: boolean, palette: Palette): string[] {
  const marks = { keep: palette.green('+'), reject: palette.dim('-') };
  const mark = test.verdict === 'keep' || test.verdict === 'reject' ? marks[test.verdict] : palette.red('!');
  const plainlyKept = test.verdict === 'keep' && test.landed && !test.reason;
  const evidence = test.card && !test.detail ? `fails when ${test.card.fails_when}` : firstLine(test.detail);
  return [
    `${mark} ${printable(test.name)}${plainlyKept ? '' : palette.dim(` (${verdictPhrase(test, wasSkipped)})`)}`,
    evidence && `  ${palette.dim(printable(evidence))}`,
    test.pins && test.verdict === 'keep' ? `  ${palette.dim(`pins ${printable(firstLine(test.pins))}`)}` : '',
  ];
}

function footer(document: TestsDocument, palette: Palette, runFolder: string): string[] {
  const { coverage, run_id, already_failing, targets } = document;
  const gain = targets.some(({ outcome }) => outcome === 'landed') ? gainOf(coverage) : '';
  return [
    ...(already_failing.length > 0
      ? [`${counted(already_failing.length, 'test')} already failed before this run.`]
      : []),
    ...(run_id ? [`${palette.bold(landedPhrase(document))}${gain && ` · all ${gain}`}`] : []),
    ...costLines(document),
    ...(gain ? ['`heal coverage` brings `heal status` up to date.'] : []),
    ...(document.packet ? [`For whoever implements them: ${printable(runFolder)}/${document.packet}`] : []),
    ...(run_id ? [`Report: ${printable(runFolder)}/report.md`] : []),
  ];
}

/** Lines, unless it was only branches that moved. */
function gainOf(change: CoverageChange | null): string {
  if (!change) return '';
  const { before, after } = change;
  const unit = before.lines_hit === after.lines_hit && before.branches_hit < after.branches_hit ? 'branches' : 'lines';
  return `${unit} ${coverageShift(change, unit)}`;
}

function paragraphs(parts: string[]): string {
  return parts.filter((part) => part !== '').join('\n\n');
}
