// How much an assertion says, told from its matcher.
import type { Assertion } from './checks.ts';

const EXACT =
  /(equals?f?|eql?|equalValues|toBe|\bis|same|exactly|snapshot|[^!<>]=|(should|must)Be|toHave(Text|Length)|called_?(once_)?with|^expect)$/i;
const EXACT_ALONE = /(null|undefined|none|nil|true|false|nan|empty|snapshot|NoError)f?$/i;
const VAGUE = /\bexpect\.any|\bANY\b|mock\.Anything|^(Base)?Exception$/;

/** 2 pins a value, 1 bounds it, and 0 says little more than that there is one. */
export function strengthOf(check: Assertion): number {
  const { matcher, subject, expected } = check;
  if (matcher.endsWith('holds')) return subject.every(({ kind }) => kind === 'name') ? 0 : 1;
  if (isNegated(check) && (EXACT.test(matcher) || /null|undefined|none|nil|throw|^!=|is not/i.test(matcher))) return 0;
  if (expected.length === 0) return EXACT_ALONE.test(matcher) ? 2 : 0;
  if (expected.some(({ text }) => VAGUE.test(text))) return 0;
  return EXACT.test(matcher) && !/greater|less|least|most/i.test(matcher) ? 2 : 1;
}

export function meansNo(check: Assertion): boolean {
  return isNegated(check) !== /fals|null|none|nil|undefined/i.test(check.matcher);
}

export function isTruthCheck({ matcher }: Assertion): boolean {
  return /(true|false)$/i.test(matcher);
}

function isNegated({ matcher }: Assertion): boolean {
  return (matcher.match(/\bnot|Not|_not_|_ne$|!=/g) ?? []).length % 2 === 1;
}
