import type { RunComparison } from '../compare/runs.ts';
import type { CoverageTotals } from '../coverage/file-coverage.ts';
import type { Question } from '../runners/per-test/query.ts';
import type { TestReach } from '../store/per-test.ts';
import type { RunRecord } from '../store/runs.ts';
import { counted, share } from '../system/wording.ts';
import { describeTotals } from './coverage.ts';
import { indented } from './layout.ts';
import { alignRows } from './table.ts';
import { type Palette, printable } from './terminal.ts';

export interface ListedRun extends RunRecord {
  /** The working tree has changed since. */
  stale: boolean;
  /** Where its files are, from the repository's root. */
  folder: string;
}

/**
 * What `heal runs --json` prints.
 * @document runs
 */
export interface RunsDocument {
  version: 1;
  /** Newest first. With an id, `--test` or `--target`, only the run that was read. */
  runs: ListedRun[];
  /** With an id alone: the document that `heal coverage` or `heal tests` gave. */
  report: object | null;
  /** With `--test` or `--target`. */
  tests: TestReach[];
}

/**
 * What `heal runs diff --json` prints.
 * @document runs-diff
 */
export interface RunsDiffDocument extends RunComparison {
  version: 1;
  before: ListedRun;
  after: ListedRun;
}

export function renderRuns(runs: ListedRun[], palette: Palette): string {
  if (runs.length === 0) return 'There are no runs yet. `heal coverage` and `heal tests` record them.';
  const rows = runs.map(({ id, kind, head_sha: sha, worktree_clean: isClean, stale, summary }) => [
    id,
    kind,
    `${sha?.slice(0, 7) ?? '-'}${isClean ? '' : '+'}`,
    stale ? 'stale' : 'current',
    printable(summary),
  ]);
  return alignRows(rows, [{ paint: palette.bold }, {}, { paint: palette.dim }]).join('\n');
}

export function renderReach(
  { runs: [run], tests }: RunsDocument,
  { test, target }: Question,
  palette: Palette,
): string {
  const label = ({ file, by, names }: TestReach): string =>
    printable(by === 'test' ? `${file} > ${names[0]}` : `${file} (measured as a whole file)`);
  const lines =
    test === undefined
      ? [palette.bold(`${printable(target ?? '')} is run by:`), ...tests.map((each) => `  ${label(each)}`)]
      : tests.flatMap((each) => [
          palette.bold(`${label(each)} runs ${counted(each.targets.length, 'function')}`),
          ...each.targets.map((reached) => `  ${printable(reached)}`),
        ]);
  const age = run?.stale ? ', which is stale: `heal coverage --per-test` measures again' : '';
  const found = tests.length > 0 ? lines : [`No recorded test runs ${printable(target ?? '')}.`];
  return [...found, palette.dim(`From run ${run?.id}${age}.`)].join('\n');
}

export function renderRunsDiff(
  { before, after, common, files, entered, left }: RunsDiffDocument,
  palette: Palette,
): string {
  const brief = (totals: CoverageTotals): string =>
    `${totals.lines_hit}/${totals.lines_found} (${share(totals.lines_hit, totals.lines_found)})`;
  const rows = [
    ...files.map((file) => {
      const [earlier, later] = [brief(file.before), brief(file.after)];
      const branches = `branches ${[file.before, file.after].map((each) => `${each.branches_hit}/${each.branches_found}`).join(' → ')}`;
      return [file.change, printable(file.path), earlier === later ? branches : `${earlier} → ${later}`];
    }),
    ...entered.map((file) => ['entered', printable(file.path), brief(file)]),
    ...left.map((file) => ['left', printable(file.path), `was ${brief(file)}`]),
  ];
  return [
    renderRuns([before, after], palette),
    '',
    `In the files that both measured: ${describeTotals(common.before)} → ${describeTotals(common.after)}.`,
    ...(rows.length > 0 ? indented(alignRows(rows)) : ['No file changed its coverage.']),
  ].join('\n');
}
