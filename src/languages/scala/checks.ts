import { type Assertion, callCheck, chainCheck, linksOf } from '../edits/checks.ts';
import { type Term, argumentsOf, fieldOf } from '../edits/term.ts';

const VERB = /^(should|must)([A-Z_]\S*)?$/;

export function checksOf(term: Term): Assertion[] {
  if (term.type === 'infix_expression') return term.parent?.type === 'infix_expression' ? [] : sentence(term);
  const links = linksOf(term);
  const verb = links.findIndex(({ word }) => VERB.test(word));
  const receiver = links[verb]?.receiver;
  if (receiver) return [chainCheck(term, [receiver], links.slice(verb))];
  const [callee] = term.kind === 'call' && links.length > 0 ? term.children : [];
  if (!callee) return [];
  const name = /^(assert(Equals|NotEquals|True|False|NoDiff|Result|Throws)?|intercept(Message)?)\b/.exec(
    callee.text,
  )?.[0];
  if (!name) return [];
  if (callee.text === name) return [callCheck(term, name, argumentsOf(term))];
  // `assertResult(3) { … }` and `intercept[Error] { … }`.
  return [{ term, matcher: name, subject: argumentsOf(term), expected: callee.children.slice(1) }];
}

/** `total should have size 3` is a chain of infix operators. `"A cart" should "…" in { … }` declares a test. */
function sentence(term: Term): Assertion[] {
  const words: string[] = [];
  const expected: Term[] = [];
  for (let step: Term | undefined = term; step?.type === 'infix_expression'; step = fieldOf(step, 'left')) {
    const [subject, operator, right] = step.children;
    if (!subject || !operator || !right || /^(in|ignore|is)$/.test(operator.text)) break;
    if (right.kind === 'block' && subject.kind === 'literal') break;
    words.unshift(operator.text);
    expected.unshift(right);
    if (VERB.test(operator.text)) return [{ term, matcher: words.join('.'), subject: [subject], expected }];
  }
  return [];
}
