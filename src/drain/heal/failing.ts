// The tests that stay failing are kept apart, unchanged, for a person to look at.
import { productBug } from '../../output/tests-wording.ts';
import type { Attempt } from '../attempt.ts';
import { beyond, refitted } from '../proposals/edits.ts';
import { movedLine } from '../proposals/lines.ts';
import { type NewTest, type Proposal, isLeftFailing, keepOnly, sameAs, textOf } from '../proposals/proposal.ts';
import type { PossibleProductBug } from '../../output/tests-document.ts';

/** `kept` is the part of `whole` that goes on. */
export async function setFailingAside({ batch }: Attempt, whole: Proposal, kept: Proposal): Promise<void> {
  for (const assignment of batch) {
    const isOwn = (test: NewTest): boolean => isLeftFailing(test) && test.target === assignment.target.target;
    if (!whole.tests.some(isOwn)) continue;
    const cut = await keepOnly(whole, (test) => isOwn(test) || kept.tests.some(sameAs(test)));
    const { edits, tests } = cut.tests.some(isOwn) ? cut : whole;
    assignment.failing.push({ edits: beyond(kept.edits, edits), tests: tests.filter(isOwn) });
  }
}

/** The same failing tests, for the files as they are under `root`. Undefined when they no longer fit. */
export function refitFailing(root: string, failing: Proposal): Proposal | undefined {
  const edits = refitted(root, failing.edits);
  if (!edits) return undefined;
  const moved = (test: NewTest): NewTest => {
    if (!test.lines) return test;
    const [first, last] = test.lines;
    const line = movedLine(textOf(failing, test.file), textOf({ edits, tests: [] }, test.file), first) ?? first;
    return { ...test, lines: [line, line + last - first] };
  };
  return { edits, tests: failing.tests.map(moved) };
}

export function productBugsIn(tests: NewTest[]): PossibleProductBug[] {
  return tests.flatMap(({ file, name, lines, evidence: { failure }, record }) => {
    if (!failure || record.verdict !== 'possible_product_bug') return [];
    const { category, message, offset } = failure;
    const expected = failure.expected ?? (category === 'assertion' ? 'the check to hold' : 'no error');
    const line = lines ? lines[0] + offset : (failure.line ?? 1);
    return productBug({ file, line, test: name, expected, actual: failure.actual ?? message });
  });
}
