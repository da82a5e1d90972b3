import {
  type Assertion,
  callCheck,
  chainCheck,
  conditionCheck,
  isConstant,
  linksOf,
  statementsOf,
} from '../edits/checks.ts';
import { type Term, argumentsOf, fieldOf, pathOf } from '../edits/term.ts';

const TESTIFY =
  /^(assert|require|is|qt)\.(?!New$)[A-Z]\w*$|^(s|suite)\.((Assert|Require)\.\w+|(Not?)?(Equal|True|False|Nil|Error|Len|Contains|Empty|Panics)\w*)$/;

export const FAILS = /^(t|b|tb|f|\w+\.T\(\))\.(Error|Fatal|Fail)(f|Now)?\(/;

export function checksOf(term: Term): Assertion[] {
  if (term.type.endsWith('_case')) return caseChecks(term);
  const [head, ...rest] = linksOf(term);
  if (!head || term.kind !== 'call') return [];
  if (/^(Expect|Eventually|Consistently)$/.test(head.word)) return [chainCheck(term, head.given, rest)];
  if (!TESTIFY.test(pathOf(term))) return [];
  const matcher = rest.at(-1)?.word ?? '';
  const given = argumentsOf(term).filter(({ text }, at) => at > 0 || !/^(t|b|tb|\w+\.T\(\))$/.test(text));
  const [first, second] = given;
  // testify takes the expected value first.
  const isExpectedFirst = /^(Not)?(Equal(Values)?|Exactly|Same|JSONEq)f?$/.test(matcher);
  if (!first || !second || !isExpectedFirst || isConstant(second)) return [callCheck(term, matcher, given)];
  return [{ term, matcher, subject: [second], expected: [first] }];
}

/** A `case` that fails the test. */
function caseChecks(term: Term): Assertion[] {
  if (!term.children.flatMap(statementsOf).some(({ text }) => FAILS.test(text))) return [];
  const condition = fieldOf(term, 'value');
  return [condition ? conditionCheck(term, condition, false) : { term, matcher: 'fail', subject: [], expected: [] }];
}
