import type { CoverageTotals } from '../coverage/file-coverage.ts';
import type { FailureCategory } from '../runners/result.ts';
import type { BrokenRun } from '../store/last-run.ts';
import { groupBy } from '../system/collections.ts';
import { counted, share, shellWord } from '../system/wording.ts';
import { causeInOneLine, causeOrMend } from './broken-run.ts';
import { type ConditionsReport, describeConditions, openRows, unmeasuredRows } from './conditions.ts';
import { indented } from './layout.ts';
import { alignRows } from './table.ts';
import { type Palette, printable, printableBlock } from './terminal.ts';

export interface PackageCoverage {
  /** The root is `.`. */
  path: string;
  runner: string;
  /** The project names no runner, and heal chose this one. */
  fallback: boolean;
  tests: { passed: number; failed: number; skipped: number };
  /** Of its own sources. Null when `problem` says why it was not measured. */
  totals: CoverageTotals | null;
  problem: { code: string; message: string; hint: string } | null;
}

/**
 * What `heal coverage --json` prints.
 * @document coverage
 */
export interface CoverageDocument {
  version: 1;
  run_id: string;
  /** The LCOV file that was written. */
  report: string;
  /** Of the tracked sources, with the records that were kept: what `heal status` gives. */
  totals: CoverageTotals;
  packages: PackageCoverage[];
  files: ({ path: string } & CoverageTotals)[];
  /** Source files of which no test runs a line, most lines first. */
  untested_files: string[];
  /** `test` is null for a file that did not load. */
  failures: { file: string; line: number | null; test: string | null; category: FailureCategory; message: string }[];
  /** The packages and test files whose run was no measurement. */
  broken_runs?: BrokenRun[];
  /** Only with `--conditions`. */
  conditions?: ConditionsReport;
  /** How many tests or test files the per-test record holds. Null without `--per-test`. */
  per_test: number | null;
  /** Whether `heal calibrate` would now freeze percentiles that it could not before. */
  calibration_due: boolean;
  warnings: string[];
}

const MOST_LISTED = 10;

export function describeTotals({ lines_hit, lines_found, branches_hit, branches_found }: CoverageTotals): string {
  const lines = `${share(lines_hit, lines_found)} of ${counted(lines_found, 'line')}`;
  return branches_found > 0
    ? `${lines}, ${share(branches_hit, branches_found)} of ${counted(branches_found, 'branch', 'branches')}`
    : lines;
}

export function renderCoverage(document: CoverageDocument, palette: Palette): string {
  return [
    renderMeasured(document, palette),
    '',
    palette.dim(`Wrote ${printable(document.report)}, and recorded run ${document.run_id}.`),
    ...(document.per_test ? ['`heal runs --target FILE:SYMBOL` now shows which tests run a function.'] : []),
    // Percentiles frozen from a red run would flatter every later one.
    document.calibration_due && document.failures.length === 0
      ? 'Next: `heal calibrate` fits the severities to this codebase, then `heal status`.'
      : 'Next: `heal status`.',
  ].join('\n');
}

export function renderMeasured(document: CoverageDocument, palette: Palette): string {
  const { packages, conditions, untested_files: untested } = document;
  // A failure that belongs to no file is the problem of its package, which is shown already.
  const failures = document.failures.filter(({ file }) => file !== '' || packages.every(({ problem }) => !problem));
  const heldUp = (document.broken_runs ?? []).filter((run) =>
    packages.some(({ path, runner, problem }) => path === run.package && runner === run.runner && !problem),
  );
  const sizes = new Map(document.files.map((file) => [file.path, counted(file.lines_found, 'line')]));
  const section = (heading: string, rows: string[][]): string[] => {
    const more = rows.length > MOST_LISTED ? [`and ${rows.length - MOST_LISTED} more (--json lists all)`] : [];
    const lines = [...alignRows(rows.slice(0, MOST_LISTED).map((row) => row.map(printable))), ...more];
    return rows.length > 0 ? ['', heading, ...indented(lines)] : [];
  };
  return [
    palette.bold(`Tests run ${describeTotals(document.totals)}.`),
    ...indented(alignRows(packages.map((each) => packageRow(each, packages.length > 1)))),
    ...describeProblems(packages).flatMap((text) => ['', palette.yellow(printableBlock(text))]),
    ...section(
      palette.yellow(`${counted(failures.length, 'failure')}, so the figures may be too low:`),
      failures.map(({ file, line, test, message }) => [line ? `${file}:${line}` : file, test ?? gistOf(message)]),
    ),
    ...commonCause(failures),
    ...heldUp.flatMap((run) => ['', palette.yellow(printable(describeHeldUp(run)))]),
    ...section(
      `No test runs ${counted(untested.length, 'source file')}:`,
      untested.map((file) => [file, sizes.get(file) ?? '']),
    ),
    ...(conditions ? ['', palette.bold(describeConditions(conditions))] : []),
    ...section('Never shown to decide:', openRows(conditions?.files ?? [])),
    ...section(palette.yellow('Conditions that are unmeasured:'), unmeasuredRows(conditions?.unmeasured ?? [])),
  ].join('\n');
}

function describeHeldUp(run: BrokenRun): string {
  const { problem, files } = run;
  const effect =
    files > 0 ? ` What they may run keeps its older record, or is unmeasured: ${counted(files, 'source file')}.` : '';
  return `${problem}.${effect} ${causeOrMend(run)}`;
}

/** Several runners' output in full would push the figures off the screen. */
function describeProblems(packages: PackageCoverage[]): string[] {
  const problems = packages.flatMap(({ path, problem }) => (problem ? { path, ...problem } : []));
  const long = problems.filter(({ message }) => message.includes('\n'));
  const shortened = long.length > 1 ? long : [];
  const gists = shortened.map(({ message }) => {
    const [headline, ...output] = message.split('\n');
    return `${headline}\n  ${gistOf(output.find((line) => /^\s*\w*Error\b/.test(line)) ?? output.join('\n'))}`;
  });
  const advice = `Install and build what their tests import. \`heal coverage ${shellWord(shortened[0]?.path ?? '')}\` shows one's output in full.`;
  return [
    ...problems.filter((each) => !shortened.includes(each)).map(({ message, hint }) => `${message}\n${hint}`),
    ...(gists.length > 0 ? [[...gists, advice].join('\n')] : []),
  ];
}

function gistOf(message: string): string {
  return causeInOneLine(message).slice(0, 100);
}

/** Many failures mostly have one cause, such as a plug-in that is not installed. */
function commonCause(failures: CoverageDocument['failures']): string[] {
  const named = failures.filter(({ test }) => test !== null);
  const [commonest] = [...groupBy(named, ({ message }) => message.trim().split('\n', 1)[0])].sort(
    ([, a], [, b]) => b.length - a.length,
  );
  if (!commonest) return [];
  const [, { length, 0: first }] = commonest;
  return [`  ${length} failed with: ${printable(causeInOneLine(first?.message ?? ''))}`];
}

function packageRow({ path, runner, fallback, tests, totals }: PackageCoverage, isOneOfMany: boolean): string[] {
  const name = fallback ? `${runner} (the project names no runner)` : runner;
  const counts = Object.entries(tests).flatMap(([status, count]) => (count > 0 ? `${count} ${status}` : []));
  if (!isOneOfMany) return [`${name}: ${counts.join(', ')}`];
  const measured = totals && (totals.lines_found > 0 ? describeTotals(totals) : 'no sources of its own');
  return [printable(path), name, counts.join(', '), measured ?? 'not measured'];
}
