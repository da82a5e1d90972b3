// The part of `heal coverage` and `heal metrics` that tells of conditions.
import type { UnmeasuredConditions } from '../store/conditions.ts';
import { groupBy } from '../system/collections.ts';
import { counted, listLines, share } from '../system/wording.ts';

export interface ConditionTotals {
  conditions_found: number;
  /** Those that decided an outcome both when true and when false. */
  conditions_hit: number;
}

export interface ConditionsOfFile extends ConditionTotals {
  path: string;
  /** `missing` has the values with which it never decided its decision. */
  open: { line: number; text: string; missing: boolean[] }[];
}

/** Of the files that this run measured. What is unmeasured is in no count. */
export interface ConditionsReport extends ConditionTotals {
  files: ConditionsOfFile[];
  unmeasured: UnmeasuredConditions[];
}

const WIDEST_CONDITION = 60;

export function describeConditions({ conditions_hit: hit, conditions_found: found }: ConditionTotals): string {
  return found > 0
    ? `Tests show ${share(hit, found)} of ${counted(found, 'condition')} to decide an outcome.`
    : 'No condition was measured.';
}

/** Those that decided one way come first: the tests get there already, and no other figure shows them. */
export function openRows(files: ConditionsOfFile[]): string[][] {
  return files
    .flatMap(({ path, open }) => open.map((each) => ({ path, ...each })))
    .sort((a, b) => a.missing.length - b.missing.length)
    .map(({ path, line, text, missing }) => [
      `${path}:${line}`,
      `when ${missing.join(' or ')}`,
      text.length > WIDEST_CONDITION ? `${text.slice(0, WIDEST_CONDITION - 1)}…` : text,
    ]);
}

export function unmeasuredRows(unmeasured: UnmeasuredConditions[]): string[][] {
  return [...groupBy(unmeasured, ({ path, reason }) => `${path}\0${reason}`).values()].flatMap((alike) => {
    const lines = [...new Set(alike.flatMap(({ line }) => line ?? []))];
    return alike
      .slice(0, 1)
      .map(({ path, reason }) => [
        lines.length > 0 ? `${path}, ${listLines(lines.sort((a, b) => a - b))}` : path,
        reason,
      ]);
  });
}
