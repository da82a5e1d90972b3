// The tests that stay failing are kept apart, unchanged, for a person to look at.
import type { Attempt } from '../attempt.ts';
import { beyond, refitted } from '../proposals/edits.ts';
import { movedLine } from '../proposals/lines.ts';
import { type Proposal, type ProposedTest, isLeftFailing, keepOnly, sameAs, textOf } from '../proposals/proposal.ts';
import type { Mismatch } from '../results.ts';

/** `kept` is the part of `whole` that goes on. */
export async function failingApart({ batch }: Attempt, whole: Proposal, kept: Proposal): Promise<Proposal[]> {
  const failing: Proposal[] = [];
  for (const task of batch) {
    const isOwn = (test: ProposedTest): boolean => isLeftFailing(test) && test.target === task.target.target;
    if (!whole.tests.some(isOwn)) continue;
    const cut = await keepOnly(whole, (test) => isOwn(test) || kept.tests.some(sameAs(test)));
    const { edits, tests } = cut.tests.some(isOwn) ? cut : whole;
    failing.push({ edits: beyond(kept.edits, edits), tests: tests.filter(isOwn) });
  }
  return failing;
}

/** The same failing tests, for the files as they are under `root`. Undefined when they no longer fit. */
export function refitFailing(root: string, failing: Proposal): Proposal | undefined {
  const edits = refitted(root, failing.edits);
  if (!edits) return undefined;
  const moved = (test: ProposedTest): ProposedTest => {
    if (!test.lines) return test;
    const [first, last] = test.lines;
    const line = movedLine(textOf(failing, test.file), textOf({ edits, tests: [] }, test.file), first) ?? first;
    return { ...test, lines: [line, line + last - first] };
  };
  return { edits, tests: failing.tests.map(moved) };
}

export function mismatchesIn(tests: ProposedTest[]): Mismatch[] {
  return tests.flatMap(({ file, name, lines, evidence: { failure }, record }) => {
    if (!failure || record.verdict !== 'possible_product_bug') return [];
    const { category, message, offset } = failure;
    const expected = failure.expected ?? (category === 'assertion' ? 'the check to hold' : 'no error');
    const line = lines ? lines[0] + offset : (failure.line ?? 1);
    return { file, line, test: name, expected, actual: failure.actual ?? message };
  });
}
