import { type Assertion, type Link, callCheck, chainCheck, linksOf } from '../edits/checks.ts';
import { type Term, argumentsOf, pathOf } from '../edits/term.ts';

const EXPECT = /^(expect|expectTypeOf|expectAsync|should)$/;
const NODE_ASSERT = /^(ok|(not)?(deep)?(strict)?equal|throws|rejects|doesNot(Throw|Reject|Match)|ifError)$/i;
const ON_CONTEXT =
  /^t\.(is|not|true|false|truthy|falsy|like|regex|snapshot|plan|match|has|error|(not)?(ok|throws\w*|rejects|(deep|strict|loose)*(equals?|same)))$/i;
const ASSERT = /^((chai|sinon|t|QUnit)\.)?assert(\.|$)/;

export function checksOf(term: Term): Assertion[] {
  const links = linksOf(term);
  if (links.length === 0) return [];
  const start = links.findIndex(
    ({ word }, at) => EXPECT.test(word) && (at === 0 || /^(chai|t|ctx)$/.test(links[at - 1]?.word ?? '')),
  );
  if (start !== -1) return expectation(term, links.slice(start));
  const should = links.findIndex(({ word }) => word === 'should');
  const receiver = links[should]?.receiver;
  if (receiver) return [chainCheck(term, [receiver], links.slice(should))];
  const path = pathOf(term);
  if (term.kind === 'call' && [ASSERT, NODE_ASSERT, ON_CONTEXT].some((pattern) => pattern.test(path))) {
    return [callCheck(term, path, argumentsOf(term))];
  }
  return links.filter(({ word }) => word === 'expect').map((link) => responseCheck(term, link));
}

function expectation(term: Term, [head, ...rest]: Link[]): Assertion[] {
  const [second] = rest;
  if (head?.given[0]) return [chainCheck(term, [head.given[0]], rest)];
  if (second && /^(soft|poll|element)$/.test(second.word))
    return [chainCheck(term, second.given.slice(0, 1), rest.slice(1))];
  // What is left is `expect.assertions(2)`, or a matcher such as `expect.any(String)`, which asserts nothing itself.
  const asserts = head?.word === 'should' || /^(assertions|hasAssertions|fail|unreachable)$/.test(second?.word ?? '');
  return asserts ? [chainCheck(term, [], rest)] : [];
}

/** supertest's `.expect(200, 'body', done)`. */
function responseCheck(term: Term, { given }: Link): Assertion {
  const expected = given.filter(({ kind, text }) => kind !== 'function' && !/^(done|cb|callback)$/.test(text));
  return { term, matcher: 'expect', subject: [], expected };
}
