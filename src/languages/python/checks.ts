import { type Assertion, callCheck, conditionCheck } from '../edits/checks.ts';
import { type Term, argumentsOf, pathOf } from '../edits/term.ts';
import { WRITTEN } from './matchers.ts';

export function checksOf(term: Term): Assertion[] {
  const [head] = term.children;
  if (head && term.type === 'assert_statement') return [conditionCheck(term, head)];
  if (!head || term.kind !== 'call') return [];
  const path = pathOf(term);
  const matcher = path.slice(path.lastIndexOf('.') + 1);
  if (WRITTEN.expectsError.test(path)) return [{ term, matcher, subject: [], expected: argumentsOf(term) }];
  if (WRITTEN.checksCalls.test(path))
    return [{ term, matcher, subject: head.children.slice(0, 1), expected: argumentsOf(term) }];
  return WRITTEN.compares.test(path) ? [callCheck(term, matcher, argumentsOf(term))] : [];
}
