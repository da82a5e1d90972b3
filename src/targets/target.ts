import type { OpenCondition } from '../store/open-condition.ts';

export type Signal =
  | 'hotspot'
  | 'changed'
  | 'drift'
  | 'branches'
  | 'error_path'
  | 'security'
  | 'money'
  | 'past_bugs'
  | 'skipped_test'
  | 'unguarded_fix'
  | 'survivor'
  | 'condition';

export interface Reason {
  /** Only `heal tests` gives the last two: for a file with skipped tests, and with `--tdd`. */
  signal: Signal | 'skipped' | 'unwritten';
  /** A sentence with its evidence. */
  text: string;
}

/** Something that no test does: run a line, take a branch on it, notice a change to it, or let a condition decide. */
export type Gap = { line: number } & (
  | { kind: 'line' | 'branch' }
  | { kind: 'survivor'; id: string; change: string }
  /** A drain adds `undone`, the whole file with the fix undone. */
  | { kind: 'fix'; commit: string; subject: string; undone?: string }
  | ({ kind: 'condition' } & OpenCondition)
);

/** A function that needs a test. Line numbers are those of the file in the working tree. */
export interface Target {
  /** `file:symbol`, or the file alone. `heal targets` and `heal tests` take it as a scope. */
  target: string;
  file: string;
  /** Null when the target is a whole file: one with no grammar, or whose stale gaps cannot be placed. */
  symbol: string | null;
  /** The request that it answers, such as `DELETE /articles/:slug`, when it is a route's handler. */
  label?: string;
  /** Its place among the targets of the scope, from 1. Null for what is not ranked: skipped tests, and stubs. */
  rank: number | null;
  /** The first and the last. */
  lines: [number, number];
  /** Comparable within one run. */
  score: number;
  /** The commits in the window that changed it. */
  commits: number;
  gaps: Gap[];
  /** The lines by which the user named it. Their gaps come first. */
  focus?: number[];
  /** The file changed after its report was made. The gaps were carried across the edit, and new lines are unmeasured. */
  stale: boolean;
  /** Where a new test belongs. The file may not exist yet. */
  test_file: string;
  why: Reason[];
}

/** A function that needs a test. Line numbers are those of the file in the working tree. */
export interface TargetJson extends Omit<Target, 'gaps' | 'focus'> {
  uncovered_lines: number[];
  /** Lines with a branch that no test takes. */
  uncovered_branch_lines: number[];
}

/** A function with a gap that is not worth a test. */
export interface SetAside {
  target: string;
  reason: string;
}

/** Without a kind, of every gap. */
export function linesOf({ gaps }: Pick<Target, 'gaps'>, kind?: Gap['kind']): number[] {
  return gaps.filter((gap) => gap.kind === (kind ?? gap.kind)).map(({ line }) => line);
}

export function gapsOfKind<Kind extends Gap['kind']>(
  { gaps }: Pick<Target, 'gaps'>,
  kind: Kind,
): (Gap & { kind: Kind })[] {
  return gaps.filter((gap): gap is Gap & { kind: Kind } => gap.kind === kind);
}

/** For documents and briefs. The two lists stand where the gaps stood. */
export function targetJson(target: Target): TargetJson {
  const lists = { uncovered_lines: linesOf(target, 'line'), uncovered_branch_lines: linesOf(target, 'branch') };
  const fields = Object.entries(target)
    .filter(([name]) => name !== 'focus')
    .flatMap((field) => (field[0] === 'gaps' ? Object.entries(lists) : [field]));
  return Object.fromEntries(fields) as unknown as TargetJson;
}

export function targetName(file: string, symbol: string | null): string {
  return symbol === null ? file : `${file}:${symbol}`;
}

/** For what `heal tests` takes on beside the ranking: skipped tests, and stubs. */
export function unranked(
  file: string,
  symbol: string | null,
  lines: Target['lines'],
  test_file: string,
  why: Reason,
): Target {
  const target = targetName(file, symbol);
  return {
    target,
    file,
    symbol,
    rank: null,
    lines,
    score: 0,
    commits: 0,
    gaps: [],
    stale: false,
    test_file,
    why: [why],
  };
}
