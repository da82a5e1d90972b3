// expect(…) in jest, vitest, jasmine, Playwright and chai, and chai's `should`.
import type { Effect, CallSite } from '../../assertions/dialect.ts';
import { asserts, INERT, NO_MATCHER } from '../../assertions/effects.ts';
import { chainOf, claim, literalValue, not, unknownValue, type Symbolic } from '../../assertions/values.ts';
import { CHAI_PROPERTY, EXPECT, JEST_MATCHER, OPERATORS, TYPE_CHECK } from '../matchers.ts';

export function readMatcher(value: Symbolic, site: CallSite): Effect | undefined {
  if (TYPE_CHECK.test(value.path)) return asserts(claim('typed'));
  if (!/expect|should/.test(value.path) || /^(then|catch|finally)$/.test(value.name)) return undefined;
  const chain = chainOf(value);
  const at = chain.findLastIndex((link) => isOpening(link));
  const opening = chain[at];
  if (!opening) return undefined;
  if (at === 0) return site.discarded ? NO_MATCHER : INERT;
  if (value.is === 'member' && (!CHAI_PROPERTY.test(value.name) || JEST_MATCHER.test(value.name))) return NO_MATCHER;
  const words = chain.slice(0, at).map(({ name }) => name);
  const subject = (opening.is === 'call' ? opening.parts[0] : opening.of) ?? literalValue(null);
  if (words.includes('rejects')) return asserts(claim('throws', subject));
  const polled = opening.name === 'poll' ? unknownValue(...subject.parts) : subject;
  const claimed = claimOf(value, polled, words);
  const isDenied = words.includes('not');
  return asserts(isDenied ? not(claimed) : claimed, opening.name === 'soft');
}

/** Supertest's `.expect(200)` is a method of a request, and no opening. */
function isOpening(link: Symbolic): boolean {
  if (link.is === 'member') return link.name === 'should' && link.of?.is !== 'root';
  return (
    link.is === 'call' &&
    EXPECT.opening.test(link.path) &&
    !/(?<!extend|configure|use)\(\)\.expect\(\)$/.test(link.path)
  );
}

function claimOf({ name, parts }: Symbolic, subject: Symbolic, words: string[]): Symbolic {
  if (name === 'toBeTruthy' || name === 'ok') return subject;
  if (name === 'toBeFalsy') return not(subject);
  if (/^(toBe)?(true|false)$/i.test(name)) return claim('==', subject, literalValue(/true/i.test(name)));
  if (/^(toBe)?(null|undefined)$/i.test(name)) return claim('==', subject, literalValue(null));
  if (/^(toHaveProperty|property)$/.test(name) && parts.length === 1 && !words.includes('not'))
    return claim('exists', subject);
  const operator = OPERATORS.find(([names]) => names.test(name))?.[1] ?? 'matches';
  if (operator === 'typeof') return claim(operator, subject);
  // A matcher of the project's own may run the code itself.
  const isKnown =
    operator !== 'matches' || /^(to(Match|Contain|HaveLength|HaveProperty|BeCloseTo|BeNaN)|[a-z]+(Of)?$)/.test(name);
  return claim(
    operator,
    subject,
    ...(/^(matches|called)$/.test(operator) ? parts : parts.slice(0, 1)),
    isKnown ? undefined : unknownValue(),
  );
}
