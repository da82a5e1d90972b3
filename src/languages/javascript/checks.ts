import { type Assertion, type Link, callCheck, chainCheck, linksOf } from '../edits/checks.ts';
import { type Term, argumentsOf, pathOf } from '../edits/term.ts';
import { EXPECT, PLAIN_ASSERTIONS } from './matchers.ts';

const OPENS = /^(expect|expectTypeOf|expectAsync|should)$/;

export function checksOf(term: Term): Assertion[] {
  const links = linksOf(term);
  if (links.length === 0) return [];
  const start = links.findIndex(
    ({ word }, at) => OPENS.test(word) && (at === 0 || /^(chai|t|ctx)$/.test(links[at - 1]?.word ?? '')),
  );
  if (start !== -1) return expectation(term, links.slice(start));
  const should = links.findIndex(({ word }) => word === 'should');
  const receiver = links[should]?.receiver;
  if (receiver) return [chainCheck(term, [receiver], links.slice(should))];
  const path = pathOf(term);
  if (term.kind === 'call' && PLAIN_ASSERTIONS.some((pattern) => pattern.test(path))) {
    return [callCheck(term, path, argumentsOf(term))];
  }
  return links.filter(({ word }) => word === 'expect').map((link) => responseCheck(term, link));
}

function expectation(term: Term, [head, ...rest]: Link[]): Assertion[] {
  const [second] = rest;
  if (head?.given[0]) return [chainCheck(term, [head.given[0]], rest)];
  if (second && EXPECT.form.test(second.word)) return [chainCheck(term, second.given.slice(0, 1), rest.slice(1))];
  // What is left is `expect.assertions(2)`, or a matcher such as `expect.any(String)`, which asserts nothing itself.
  const asserts = head?.word === 'should' || EXPECT.own.test(second?.word ?? '');
  return asserts ? [chainCheck(term, [], rest)] : [];
}

/** supertest's `.expect(200, 'body', done)`. */
function responseCheck(term: Term, { given }: Link): Assertion {
  const expected = given.filter(({ kind, text }) => kind !== 'function' && !/^(done|cb|callback)$/.test(text));
  return { term, matcher: 'expect', subject: [], expected };
}
