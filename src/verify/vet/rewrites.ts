// In everyday work an assertion may be reworded, as long as it says no less.
import { type Check, isConstant } from '../../languages/edits/checks.ts';
import { spell, spellAll } from '../../languages/edits/spelling.ts';
import { type Term, findTerms } from '../../languages/edits/term.ts';
import { type Edit, type Finding, held, rejected } from './edit.ts';
import { holdsLiteral } from './literals.ts';
import { type Unit, valueIn } from './units.ts';

const EXACT =
  /(equals?f?|eql?|equalValues|toBe|\bis|same|exactly|snapshot|[^!<>]=|^==|(should|must)Be|toHave(Text|Length)|called_?(once_)?with|^expect)$/i;
const EXACT_ALONE = /(null|undefined|none|nil|true|false|nan|empty|snapshot|NoError)f?$/i;
const VAGUE = /\bexpect\.any|\bANY\b|mock\.Anything|^(Base)?Exception$/;

/** 2 pins a value, 1 bounds it, and 0 says little more than that there is one. */
function strengthOf(check: Check): number {
  const { matcher, expected } = check;
  if (isNegated(check) && (EXACT.test(matcher) || /null|undefined|none|nil|throw|^!=|is not/i.test(matcher))) return 0;
  if (expected.length === 0) return EXACT_ALONE.test(matcher) ? 2 : 0;
  if (expected.some(({ text }) => VAGUE.test(text))) return 0;
  return EXACT.test(matcher) && !/greater|less|least|most/i.test(matcher) ? 2 : 1;
}

function isNegated({ matcher }: Check): boolean {
  return (matcher.match(/\bnot|Not|_not_|_ne$|!=/g) ?? []).length % 2 === 1;
}

export function judgeRewrite(edit: Edit, was: Check, now: Check): Finding | undefined {
  const terms = [was.term, now.term] as const;
  const resolved = (unit: Unit, side: Term[]): string => side.map((term) => spell(valueIn(unit, term))).join();
  const isSame = (side: 'subject' | 'expected'): boolean =>
    resolved(edit.was, was[side]) === resolved(edit.now, now[side]) || spellAll(was[side]) === spellAll(now[side]);
  if (answersItself(now) && !answersItself(was)) return rejected(edit, 'subject_changed', 'subject change', ...terms);
  if (strengthOf(now) < strengthOf(was) && !(isSame('expected') && isNegated(was) !== isNegated(now))) {
    // A check that was folded into one condition, such as `ok(text.includes('a'))`, still names its values.
    const keepsValues =
      was.expected.length > 0 && now.expected.length === 0 && was.expected.every((term) => mentions(now.subject, term));
    return (keepsValues ? held : rejected)(
      edit,
      'assertion_changed',
      keepsValues ? 'assertion change' : 'weaker assertion',
      ...terms,
    );
  }
  if (!isSame('subject')) return held(edit, 'subject_changed', 'subject change', ...terms);
  if (isSame('expected')) {
    if (isNegated(was) !== isNegated(now)) return rejected(edit, 'expected_changed', 'negated assertion', ...terms);
    if (was.matcher === now.matcher || (strengthOf(now) === 2 && now.expected.length > 0)) return undefined;
    const isOpposite =
      was.expected.length === 0 &&
      [was, now].every(({ matcher }) => /true|false|truthy|falsy|null|defined/i.test(matcher));
    if (isOpposite && strengthOf(now) === strengthOf(was))
      return rejected(edit, 'expected_changed', 'expected value change', ...terms);
  }
  if (strengthOf(now) > strengthOf(was) && was.expected.length === 0) return undefined;
  const areValues = was.expected.length > 0 && now.expected.some((term) => holdsLiteral(valueIn(edit.now, term)));
  const isMoved =
    !isSame('expected') && strengthOf(now) === strengthOf(was) && (areValues || was.matcher === now.matcher);
  if (isMoved && !was.expected.every((term) => mentions(now.expected, term))) {
    return rejected(edit, 'expected_changed', 'expected value change', ...terms);
  }
  return held(edit, 'assertion_changed', 'assertion change', ...terms);
}

/** Whether the subject is a literal, falls back on one, or is made from the expected value. */
function answersItself({ subject, expected }: Check): boolean {
  if (subject.length === 0) return false;
  const hasFallback = subject.some(({ text }) => /(\|\||\bor\b)\s*(true|True|1)\b/.test(text));
  const isClamped = subject.some(({ text }) => /\b(min|max|clamp)\(|\?|\|\||\b(or|if)\b/.test(text));
  const isEcho = expected.some((term) =>
    isClamped ? mentions(subject, term) : subject.some((part) => spell(part) === spell(term)),
  );
  return subject.every(isConstant) || hasFallback || isEcho;
}

function mentions(terms: Term[], wanted: Term): boolean {
  const spelling = spell(wanted);
  return terms.some(
    (term) => findTerms(term, (part) => part.kind === wanted.kind && spell(part) === spelling).length > 0,
  );
}
