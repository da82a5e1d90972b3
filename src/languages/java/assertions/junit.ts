// The assertions that are one call: JUnit's, TestNG's and Hamcrest's.
import { isFixed } from '../../assertions/constants.ts';
import type { Effect } from '../../assertions/dialect.ts';
import { asserts, type ClaimRules, claimBy } from '../../assertions/effects.ts';
import { claim, literalValue, not, type Symbolic, textOf, unknownValue } from '../../assertions/values.ts';
import { JUNIT_ASSERTION } from '../matchers.ts';

/** Each is given the subject, and then what it is held to. */
const MATCHERS: ClaimRules = [
  [/^(is|equalTo|sameInstance)$/, (subject, expected) => matched(subject, expected)],
  [/^not$/, (subject, expected) => not(matched(subject, expected))],
  [/^notNullValue$/, (subject) => claim('exists', subject)],
  [/^nullValue$/, (subject) => claim('==', subject, literalValue(null))],
  [/^(instanceOf|isA|any)$/, (subject) => claim('typeof', subject)],
  [/^greaterThanOrEqualTo$/, (subject, least) => claim('>=', subject, least)],
  [/^anything$/, () => literalValue(true)],
];

const OF_ONE: ClaimRules = [
  [/True$/, (value) => (value.is === 'function' ? (value.parts[0] ?? unknownValue()) : value)],
  [/False$/, (value) => not(value.is === 'function' ? unknownValue() : value)],
  [/NotNull$/, (value) => claim('exists', value)],
  [/Null$/, (value) => claim('==', value, literalValue(null))],
  [/DoesNotThrow$/, (body) => not(claim('throws', body))],
];

const isText = (value: Symbolic | undefined): boolean =>
  textOf(value) !== undefined || (value?.name === '+' && value.parts.some(isText));

export function readJUnit(call: Symbolic): Effect | undefined {
  const { name, parts } = call;
  if (/^(assert|check)That$/.test(name) && parts.length > 1) return asserts(hamcrestClaim(parts));
  if (/^(assert|expect)Throws/.test(name))
    return asserts(claim('throws', parts.find(({ is }) => is === 'function') ?? unknownValue()));
  if (name === 'assertInstanceOf') return asserts(claim('typeof', parts[1]));
  if (!JUNIT_ASSERTION.test(name)) return undefined;
  const isOfOne = OF_ONE.some(([names]) => names.test(name));
  const [first = unknownValue(), second, ...rest] = operandsOf(call, isOfOne ? 1 : 2);
  // A message in a variable may have been taken for an operand.
  if (rest.concat(isOfOne && second ? second : []).some(mayBeOperand)) return asserts(claim('matches', ...parts));
  return asserts(claimBy(OF_ONE, name, first, second) ?? claim(name.includes('Not') ? '!=' : '==', first, second));
}

function mayBeOperand(value: Symbolic): boolean {
  return !isText(value) && value.is !== 'function' && !isFixed(value);
}

/** JUnit 4 takes a message first, and the others take it last. */
function operandsOf({ path, parts }: Symbolic, count: number): Symbolic[] {
  if (/jupiter|testng/.test(path)) return parts.slice(0, count);
  return parts.length > count && isText(parts[0]) && parts.at(-1)?.is !== 'function' ? parts.slice(1) : parts;
}

function hamcrestClaim(parts: Symbolic[]): Symbolic {
  const [subject = unknownValue(), matcher = subject] = parts.slice(-2);
  if (isMatcher(matcher)) return matched(subject, matcher);
  // `assertThat(reason, condition)`, or a matcher of the project's own.
  return parts.length === 2 && isText(subject) && isFixed(matcher) ? matcher : claim('matches', subject, matcher);
}

function isMatcher({ is, origin, path, of }: Symbolic): boolean {
  return (
    is === 'call' &&
    (/hamcrest|Matchers\b/.test(path) || (origin === 'global' && of?.is === 'root' && /^[a-z]/.test(path)))
  );
}

function matched(subject: Symbolic, expected: Symbolic | undefined): Symbolic {
  if (!expected || !isMatcher(expected)) return claim('==', subject, expected);
  return claimBy(MATCHERS, expected.name, subject, expected.parts[0]) ?? claim('matches', subject, ...expected.parts);
}
