import { type Assertion, callCheck, chainCheck, linksOf, twoSided } from '../edits/checks.ts';
import { type Term, argumentsOf, groupOf, pathOf } from '../edits/term.ts';

export function checksOf(term: Term): Assertion[] {
  if (term.kind === 'marker' && /^#\[\s*should_panic\b/.test(term.text)) {
    return [{ term, matcher: 'should_panic', subject: [], expected: term.children[0]?.children.slice(1) ?? [] }];
  }
  if (term.type === 'macro_invocation') return macroChecks(term);
  const links = linksOf(term);
  const at = links.findIndex(({ word }) => /^(assert|unwrap_err|expect_err)$/.test(word));
  const link = links[at];
  if (!link?.receiver) return [];
  return [chainCheck(term, [link.receiver], link.word === 'assert' ? links.slice(at) : [{ ...link, given: [] }])];
}

function macroChecks(term: Term): Assertion[] {
  const matcher = /(?:^|\.|debug_|prop_)(assert\w*)$/.exec(pathOf(term))?.[1];
  if (!matcher) return [];
  const given = argumentsOf(term);
  // A macro's arguments are bare tokens, so a comparison in one has to be split here.
  const tokens = matcher === 'assert' ? (given[0]?.parts ?? []) : [];
  const at = tokens.findIndex(({ text }) => /^([=!<>]=|[<>])$/.test(text));
  const [left, right] = [groupOf(tokens.slice(0, at)), groupOf(tokens.slice(at + 1))];
  const operator = tokens.some(({ text }) => text === '||') ? undefined : tokens[at];
  return [operator && left && right ? twoSided(term, operator.text, left, [right]) : callCheck(term, matcher, given)];
}
