// The gaps that are no mutants of the table, as mutants: a past fix that is undone, and a condition that is forced.
import { sharedStart } from '../../system/wording.ts';
import { type Target, gapsOfKind } from '../../targets/target.ts';
import { type Mutant, quote } from './mutants.ts';

export const IDLE_CONDITION = 'condition ';

/** How far from a condition the operator beside it may lie. */
const OPERATOR = 2;

type WithGaps = Pick<Target, 'file'> & Partial<Pick<Target, 'gaps'>>;

/** `text` is the target's file. */
export function undoneFixesOf({ gaps = [] }: WithGaps, text: string): Mutant[] {
  return gapsOfKind({ gaps }, 'fix').flatMap(({ commit, line, undone }) => {
    if (undone === undefined) return [];
    const start = sharedStart(text, undone);
    let kept = 0;
    while (start + kept < Math.min(text.length, undone.length) && text.at(-1 - kept) === undone.at(-1 - kept)) kept++;
    const patch = { start, end: text.length - kept, replacement: undone.slice(start, undone.length - kept) };
    const description = `the fix ${commit.slice(0, 7)} is undone`;
    return {
      ...patch,
      id: `fix ${commit}`,
      kind: 'fix',
      line,
      statementLine: line,
      description,
      mayHang: false,
      crashes: true,
      commit,
    };
  });
}

/**
 * A test in which a condition decides with one value fails when it is forced to the other. Only a condition that one
 * of the `others` changes too may be forced, so that what guards a destructive call stays as it is.
 */
export function idleConditionsOf({ file, gaps = [] }: WithGaps, text: string, others: Mutant[]): Mutant[] {
  // A condition was placed in the text without its byte order mark.
  const shift = Number(text.startsWith('\uFEFF'));
  return gapsOfKind({ gaps }, 'condition').flatMap(({ line, missing, ...range }) => {
    const [start, end] = [range.start + shift, range.end + shift];
    const kin = others.filter((other) => other.start < end + OPERATOR && start - OPERATOR < other.end);
    return (kin.length > 0 ? missing : []).map((value): Mutant => {
      const replacement = file.endsWith('.py') ? (value ? 'False' : 'True') : String(!value);
      const description = `${quote(text.slice(start, end))} becomes ${quote(replacement)}`;
      const [statementLine, mayHang] = [kin[0]?.statementLine ?? line, kin.some((other) => other.mayHang)];
      return {
        id: `${IDLE_CONDITION}${range.start} ${value}`,
        kind: 'condition',
        start,
        end,
        replacement: ` ${replacement} `,
        line,
        statementLine,
        description,
        mayHang,
      };
    });
  });
}
