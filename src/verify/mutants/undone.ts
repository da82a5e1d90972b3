// A past fix, undone, is a mutant that once was real.
import { sharedStart } from '../../system/wording.ts';
import { type Target, gapsOfKind } from '../../targets/target.ts';
import type { Mutant } from './mutants.ts';

/** `text` is the target's file. */
export function undoneFixesOf(target: Partial<Pick<Target, 'gaps'>>, text: string): Mutant[] {
  return gapsOfKind({ gaps: target.gaps ?? [] }, 'fix').flatMap(({ commit, line, undone }) =>
    undone === undefined
      ? []
      : {
          ...otherVersion(`fix ${commit}`, line, text, undone),
          commit,
          description: `the fix ${commit.slice(0, 7)} is undone`,
        },
  );
}

/** The one edit that turns `text` into `other`. */
export function otherVersion(id: string, line: number, text: string, other: string): Mutant {
  const start = sharedStart(text, other);
  let kept = 0;
  while (start + kept < Math.min(text.length, other.length) && text.at(-1 - kept) === other.at(-1 - kept)) kept++;
  const replacement = other.slice(start, other.length - kept);
  return {
    id,
    kind: 'fix',
    line,
    statementLine: line,
    start,
    end: text.length - kept,
    replacement,
    description: id,
    mayHang: false,
  };
}
