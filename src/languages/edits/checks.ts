// The shapes of assertion that the languages share.
import { type Term, argumentsOf, bare, fieldOf, namesWrittenIn, pathOf, wordOf } from './term.ts';

/** An assertion, taken apart. Its message is in neither side. */
export interface Assertion {
  term: Term;
  /** Such as `not.toBe`, `assertIn` or `==`. */
  matcher: string;
  subject: Term[];
  expected: Term[];
}

const COMPARISON = /^(===?|!==?|[<>]=?|(not )?in|is( not)?)$/;
const DEEP_EQUALITY = /^(reflect\.DeepEqual|(cmp|bytes|slices|maps)\.Equal|errors\.Is)$/;
const ONE_SIDED =
  /(^|\.|assert_?|Is)(not)?_?(assert|ok|true|false|truthy|falsy|none|nil|null|empty|zero|(no|if)?error)f?$/i;
const NEVER_EQUAL = /raises|throws|rejects|panics|warns|called|await|calls|approx|almost|close|delta|epsilon|propert/i;

export function isConstant(term: Term): boolean {
  return namesWrittenIn(term).length === 0;
}

/** The second is the expected one, unless only the first is a literal. */
export function twoSided(term: Term, matcher: string, first: Term, rest: Term[]): Assertion {
  const isReversed = rest.length > 0 && isConstant(first) && !rest.every(isConstant);
  return isReversed
    ? { term, matcher, subject: rest, expected: [first] }
    : { term, matcher, subject: [first], expected: rest };
}

/** For a condition that has to hold or, with `holds` false, that must not. */
export function conditionCheck(term: Term, written: Term, holds = true): Assertion {
  const condition = bare(written);
  const operator = condition.parts
    .flatMap(({ kind, field, text }) => (kind === 'token' || field === 'operator' ? text : []))
    .join(' ');
  const [left, right, third] = condition.children.filter(({ field }) => field !== 'operator');
  if (left && !right && /^(!|not)$/.test(operator)) return conditionCheck(term, left, !holds);
  const signed = (matcher: string): string => (holds ? matcher : `not.${matcher}`);
  if (left && right && !third && COMPARISON.test(operator)) {
    return twoSided(term, !holds && operator.startsWith('!') ? operator.replace('!', '=') : signed(operator), left, [
      right,
    ]);
  }
  const [first, ...rest] = DEEP_EQUALITY.test(pathOf(condition)) ? argumentsOf(condition) : [];
  if (first) return twoSided(term, signed(pathOf(condition)), first, rest);
  return { term, matcher: signed('holds'), subject: [condition], expected: [] };
}

/** For `assertEqual(a, b, message)` and its kin. */
export function callCheck(term: Term, matcher: string, [first, ...rest]: Term[]): Assertion {
  if (!first) return { term, matcher, subject: [], expected: [] };
  if (/(^|\.)(assert|ok|assertTrue|True)$/.test(matcher)) return conditionCheck(term, first);
  if (ONE_SIDED.test(matcher)) return { term, matcher, subject: [first], expected: [] };
  const isMessage = (argument: Term, at: number): boolean =>
    at > 0 && !NEVER_EQUAL.test(matcher) && (argument.kind !== 'pair' || argument.text.startsWith('msg'));
  return twoSided(
    term,
    matcher,
    first,
    rest.filter((argument, at) => !isMessage(argument, at)),
  );
}

/** For an `if` whose own block fails the test. */
export function failureCheck(term: Term, fails: RegExp): Assertion | undefined {
  const [condition, consequence] = [fieldOf(term, 'condition'), fieldOf(term, 'consequence')];
  if (!condition || !consequence || !statementsOf(consequence).some(({ text }) => fails.test(text))) return undefined;
  return conditionCheck(term, condition, false);
}

export function statementsOf(block: Term): Term[] {
  return block.kind === 'block' ? block.children.flatMap(statementsOf) : [block];
}

/** One step of a chain such as `expect(a).not.toBe(b)`. */
export interface Link {
  word: string;
  /** What it is called with. */
  given: Term[];
  /** The chain before it. */
  receiver: Term | undefined;
}

/** Empty unless the term is a whole chain, and no part of a longer one. */
export function linksOf(term: Term): Link[] {
  const isChain = (part: Term | undefined): boolean => part?.kind === 'call' || part?.kind === 'access';
  if (!isChain(term) || (isChain(term.parent) && term.parent?.children[0] === term)) return [];
  const links: Link[] = [];
  let given: Term[] = [];
  for (let step: Term | undefined = term; step; step = step.children[0] && bare(step.children[0])) {
    if (step.kind === 'call') {
      given = [...argumentsOf(step), ...given];
      continue;
    }
    const [receiver, property = step] = step.kind === 'access' ? step.children : [];
    links.unshift({ word: wordOf(property), given, receiver });
    given = [];
    if (!receiver) break;
  }
  return links;
}

/** The links after the subject make the matcher, and what they are given is expected. */
export function chainCheck(term: Term, subject: Term[], links: Link[]): Assertion {
  const matcher = links.map(({ word }) => word).join('.');
  return { term, matcher, subject, expected: links.flatMap(({ given }) => given) };
}
