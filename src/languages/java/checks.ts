import {
  type Assertion,
  type Link,
  callCheck,
  chainCheck,
  conditionCheck,
  isConstant,
  linksOf,
} from '../edits/checks.ts';
import { type Term, ancestorsOf, bare, fieldOf, lastWordOf, argumentsOf } from '../edits/term.ts';
import { DESCRIBES, JUNIT_ASSERTION, OPENS_CHAIN } from './matchers.ts';

export function checksOf(term: Term): Assertion[] {
  const [condition] = term.children;
  if (term.type === 'assert_statement' && condition) return [conditionCheck(term, condition)];
  if (term.type === 'element_value_pair') return expectedError(term);
  const links = term.kind === 'call' ? linksOf(term) : [];
  const last = links.at(-1);
  if (!last) return [];
  if (JUNIT_ASSERTION.test(last.word)) return [junitCheck(term, last)];
  if (last.word === 'assertThat' && last.given.length > 1) return [hamcrestCheck(term, last.given.slice(-2))];
  const at = links.findLastIndex(({ word }) => OPENS_CHAIN.test(word) || /^verify(No\w+)?$/.test(word));
  const opening = links[at];
  if (!opening) return links.filter(({ word }) => /^andExpect(All)?$/.test(word)).flatMap(requestChecks);
  const rest = links.slice(at + 1).filter(({ word }) => !DESCRIBES.test(word));
  const [subject, ...mode] = opening.given;
  const own = /^(assertThat|that|then)$/.test(opening.word) ? [] : [{ ...opening, given: mode }];
  return [chainCheck(term, subject ? [subject] : [], [...own, ...rest])];
}

/** As in `@Test(expected = IllegalStateException.class)`. */
function expectedError(pair: Term): Assertion[] {
  const [key, value] = pair.children;
  const isExpected = value && /^expected(Exceptions)?$/.test(key?.text ?? '');
  return isExpected ? [{ term: pair, matcher: 'throws', subject: [], expected: [value] }] : [];
}

/** JUnit 4 takes a message first, and JUnit 5 last. Both take the expected value before the actual one. */
function junitCheck(term: Term, { word, given }: Link): Assertion {
  const count = /True|False|Null|DoesNotThrow/.test(word) ? 1 : 2;
  const isOld = !/\b(jupiter|testng)\b/.test(ancestorsOf(term).at(-1)?.text ?? '');
  const hasMessage = isOld && given.length > count && (count === 1 || /^"/.test(given[0]?.text ?? ''));
  const [first, second, third] = given.slice(Number(hasMessage));
  if (!first || !second || count === 1) return callCheck(term, word, first ? [first] : []);
  const tolerance = third && /^[\d.]/.test(third.text) ? [third] : [];
  const [subject, expected] = isConstant(second) && !isConstant(first) ? [first, second] : [second, first];
  return {
    term,
    matcher: tolerance.length > 0 ? `${word}.closeTo` : word,
    subject: [subject],
    expected: [expected, ...tolerance],
  };
}

/** `is(not(equalTo(3)))` is the matcher `not.equalTo`, given 3. */
function hamcrestCheck(term: Term, [subject, matcher]: Term[]): Assertion {
  const words: string[] = [];
  let expected = matcher ? [matcher] : [];
  for (let [only] = expected; only?.kind === 'call' && expected.length === 1; [only] = expected) {
    if (!/^(is|not|)$/.test(words.at(-1) ?? '') || fieldOf(bare(only), 'name') === undefined) break;
    words.push(lastWordOf(only));
    expected = argumentsOf(only);
  }
  const spelt = words.filter((word, at) => word !== 'is' || at === words.length - 1).join('.');
  return {
    term,
    matcher: spelt.replace(/(equalTo|\bis)$/, 'equals').replace(/Value$/, ''),
    subject: subject ? [subject] : [],
    expected,
  };
}

/** In MockMvc's `andExpect(view().name("owners"))`, all before the last call says what is looked at. */
function requestChecks({ given }: Link): Assertion[] {
  return given.map((term) => {
    const last = linksOf(term).at(-1);
    if (!last?.receiver) return { term, matcher: 'andExpect', subject: [], expected: [term] };
    const matcher = /^(name|value|string|json|attribute|is)$/.test(last.word) ? `${last.word}.equals` : last.word;
    return { term, matcher, subject: [last.receiver], expected: last.given };
  });
}
