// In everyday work an assertion may be reworded, as long as it says no less.
import { type Assertion, isConstant } from '../../languages/edits/checks.ts';
import { CHOOSES, FALLS_BACK_ON_TRUE } from '../../languages/edits/idioms.ts';
import { spell, spellAll } from '../../languages/edits/spelling.ts';
import { isTruthCheck, meansNo, strengthOf } from '../../languages/edits/strength.ts';
import { type Term, findTerms } from '../../languages/edits/term.ts';
import { type TestEdit, type Concern, held, rejected } from './edit.ts';
import { holdsLiteral, literalsIn } from './literals.ts';
import type { Unit } from './units.ts';
import { valueIn } from './values.ts';

export function judgeRewrite(edit: TestEdit, was: Assertion, now: Assertion): Concern | undefined {
  const terms = [was.term, now.term] as const;
  if (answersItself(now) && !answersItself(was)) return rejected(edit, 'subject_changed', 'subject change', ...terms);
  const [sameSubject, sameExpected] = [
    isSame(edit, was.subject, now.subject),
    isSame(edit, was.expected, now.expected),
  ];
  if (sameSubject && sameExpected && meansNo(was) !== meansNo(now)) {
    return rejected(edit, 'expected_changed', 'negated assertion', ...terms);
  }
  if (isWeaker(was, now)) return rejected(edit, 'assertion_changed', 'weaker assertion', ...terms);
  if (!sameSubject) return held(edit, 'subject_changed', 'subject change', ...terms);
  return judgeSameSubject(edit, was, now, sameExpected);
}

/** The assertion is no weaker, and looks at what it did. */
function judgeSameSubject(edit: TestEdit, was: Assertion, now: Assertion, sameExpected: boolean): Concern | undefined {
  const gain = strengthOf(now) - strengthOf(was);
  const pinsValue = strengthOf(now) === 2 && now.expected.length > 0;
  if (sameExpected && (was.matcher === now.matcher || pinsValue)) return undefined;
  if (gain > 0 && was.expected.length === 0) return undefined;
  return gain === 0 && !sameExpected && expectsAnotherValue(edit, was, now)
    ? rejected(edit, 'expected_changed', 'expected value change', was.term, now.term)
    : held(edit, 'assertion_changed', 'assertion change', was.term, now.term);
}

/** A value may move behind a name, or out from behind one. */
function isSame(edit: TestEdit, was: Term[], now: Term[]): boolean {
  const resolved = (unit: Unit, side: Term[]): string => spellAll(side.map((term) => valueIn(unit, term)));
  return spellAll(was) === spellAll(now) || resolved(edit.was, was) === resolved(edit.now, now);
}

function isWeaker(was: Assertion, now: Assertion): boolean {
  if (strengthOf(now) >= strengthOf(was)) return false;
  // A check that was folded into one condition, such as `ok(text.includes('a'))`, still names its values.
  const isFolded = was.expected.length > 0 && was.expected.every((term) => mentions(now.subject, term));
  const isAboutOtherThings = !was.subject.some((term) => mentions(now.subject, term)) && strengthOf(now) > 0;
  const isPlainTruth = isTruthCheck(was) && now.matcher.endsWith('holds');
  return !isFolded && !isAboutOtherThings && !isPlainTruth;
}

function expectsAnotherValue(edit: TestEdit, was: Assertion, now: Assertion): boolean {
  const values = now.expected.map((term) => valueIn(edit.now, term));
  const literalsOf = (terms: Term[]): string => spellAll(terms.flatMap(literalsIn));
  const isReworded =
    now.expected.some(({ kind }) => kind === 'call') && literalsOf(was.expected) === literalsOf(now.expected);
  const isKept = was.expected.every((term) => now.expected.some((other) => spell(other) === spell(term)));
  const isWrapped = was.expected.every((term) =>
    mentions(
      now.expected.filter(({ kind }) => kind === 'call'),
      term,
    ),
  );
  return !isReworded && !isKept && !isWrapped && (was.matcher === now.matcher || values.some(holdsLiteral));
}

/** Whether the subject is a literal, falls back on one, or is made from the expected value. */
function answersItself({ subject, expected }: Assertion): boolean {
  if (subject.length === 0) return false;
  const hasFallback = subject.some(({ text }) => FALLS_BACK_ON_TRUE.test(text));
  const isClamped = subject.some(({ text }) => CHOOSES.test(text));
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
