// The assertions that are a chain of calls: AssertJ's and Truth's.
import type { CallSite, Effect } from '../../assertions/dialect.ts';
import { asserts, type ClaimRules, claimBy, INERT, NO_MATCHER } from '../../assertions/effects.ts';
import { chainOf, claim, lineageOf, literalValue, not, type Symbolic, unknownValue } from '../../assertions/values.ts';
import { DESCRIBES, NAVIGATES, OPENS_CHAIN } from '../matchers.ts';

const CLAIMS: ClaimRules = [
  [/^isTrue$/, (subject) => subject],
  [/^isFalse$/, not],
  [/^is(EqualTo|SameAs|SameInstanceAs)$/, (subject, expected) => claim('==', subject, expected)],
  [/^isNot(EqualTo|SameAs|SameInstanceAs)$/, (subject, expected) => claim('!=', subject, expected)],
  [/^isNull$/, (subject) => claim('==', subject, literalValue(null))],
  [/^is(NotNull|Present)$/, (subject) => claim('exists', subject)],
  [/^is(Exactly)?InstanceOf$/, (subject) => claim('typeof', subject)],
  [/^is(GreaterThanOrEqualTo|AtLeast)$/, (subject, least) => claim('>=', subject, least)],
  [/^isNotNegative$/, (subject) => claim('>=', subject, literalValue(0))],
  [/^doesNotThrowAnyException$/, (body) => not(claim('throws', body))],
];

export function readChain(call: Symbolic, { discarded }: CallSite): Effect | undefined {
  const chain = chainOf(call);
  const calls = chain.filter(({ is }) => is === 'call');
  const at = calls.findLastIndex(opens);
  const opening = calls[at];
  if (!opening) return discarded && chain.some(isOwnAssertion) ? { is: 'unseen' } : undefined;
  const [subject = unknownValue()] = opening.parts;
  if (/ThrownBy$/.test(call.name)) {
    const throws = claim('throws', call.parts[0]);
    return asserts(opening.name.endsWith('NoException') ? not(throws) : throws);
  }
  if (at === 0 || DESCRIBES.test(call.name) || NAVIGATES.test(call.name)) return discarded ? NO_MATCHER : INERT;
  // What follows the check of an error adds nothing to its weight, and a callback's checks speak for themselves.
  if (/ThrownBy$|Exception/.test(opening.name)) return INERT;
  if (/^(satisfies|allSatisfy)$/.test(call.name) && call.parts.every(({ is }) => is === 'function')) return INERT;
  return asserts(claimOf(call, subject, calls.slice(1, at)));
}

/** `between` are the calls after the one that took the subject. */
function claimOf({ name, parts }: Symbolic, subject: Symbolic, between: Symbolic[]): Symbolic {
  if (subject.is === 'function' && name !== 'doesNotThrowAnyException') return claim('throws', subject);
  const steps = between.filter((step) => NAVIGATES.test(step.name));
  const looksAt = steps.length > 0 ? claim('pure', subject, ...steps.flatMap((step) => step.parts)) : subject;
  return claimBy(CLAIMS, name, looksAt, parts[0]) ?? claim('matches', looksAt, ...parts);
}

/** `that` and `then` are also words of assumptions, promises and rule builders. */
function opens({ name, path, parts }: Symbolic): boolean {
  if (!OPENS_CHAIN.test(name)) return false;
  if (name === 'that') return parts.length === 1 && /\b(assert(WithMessage|About|_)|Expect)\b/.test(path);
  return name.startsWith('assert') || /\bBDD(Soft)?Assertions\b|^then\w*\(\)$/.test(path);
}

/** A class of the tests' own that inherits checks from AssertJ or Truth. */
function isOwnAssertion(link: Symbolic): boolean {
  return link.is === 'class' && lineageOf(link).some(({ name }) => /(Assert|Subject)$/.test(name));
}
