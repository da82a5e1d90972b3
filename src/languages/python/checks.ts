import { type Assertion, callCheck, conditionCheck } from '../edits/checks.ts';
import { type Term, argumentsOf, pathOf } from '../edits/term.ts';

const EXPECTS_ERROR = /^(pytest\.)?(raises|warns|deprecated_call)$|(^|\.)assert(Raises|Warns|Logs)\w*$/;
const ON_MOCK = /\.assert_(not_|any_|has_)?(call|await)\w*$/;
const COMPARES = /\.assert_?[A-Za-z]\w*$|^assert_\w*(equals?|close)$/;

export function checksOf(term: Term): Assertion[] {
  const [head] = term.children;
  if (head && term.type === 'assert_statement') return [conditionCheck(term, head)];
  if (!head || term.kind !== 'call') return [];
  const path = pathOf(term);
  const matcher = path.slice(path.lastIndexOf('.') + 1);
  if (EXPECTS_ERROR.test(path)) return [{ term, matcher, subject: [], expected: argumentsOf(term) }];
  if (ON_MOCK.test(path)) return [{ term, matcher, subject: head.children.slice(0, 1), expected: argumentsOf(term) }];
  return COMPARES.test(path) ? [callCheck(term, matcher, argumentsOf(term))] : [];
}
