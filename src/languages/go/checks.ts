import { type Check, callCheck, chainCheck, isConstant, linksOf } from '../edits/checks.ts';
import { type Term, argumentsOf, pathOf } from '../edits/term.ts';

const TESTIFY =
  /^(assert|require|is|qt)\.(?!New$)[A-Z]\w*$|^(s|suite)\.((Assert|Require)\.\w+|(Not?)?(Equal|True|False|Nil|Error|Len|Contains|Empty|Panics)\w*)$/;

export function checksOf(term: Term): Check[] {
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
