import type { Assertion } from '../../languages/edits/checks.ts';
import { spell, spellAll } from '../../languages/edits/spelling.ts';
import { lastWordOf, type Term } from '../../languages/edits/term.ts';
import { pairUp } from './difference.ts';
import { type TestEdit, type Concern, held, rejected, unchanged } from './edit.ts';
import { guardConcerns } from './guards.ts';
import { holdsLiteral } from './literals.ts';
import { isLocatorSwap } from './locators.ts';
import { judgeRewrite } from './rewrites.ts';
import { checkerNames } from './sides.ts';
import type { Unit } from './units.ts';
import { valueIn } from './values.ts';

const subjectOf = ({ subject }: Assertion): string => spellAll(subject);
const expectedOf = ({ expected }: Assertion): string => spellAll(expected);

export function checkKey(check: Assertion): string {
  return `${check.matcher}\0${subjectOf(check)}\0${expectedOf(check)}`;
}

export function assertionConcerns(edit: TestEdit): Concern[] {
  const same = unchanged(
    edit,
    ({ checks }) => checks,
    (check) => `${check.matcher}\0${subjectOf(check)}`,
    expectedOf,
  );
  const { pairs, gone, come } = pairUp(
    same.gone,
    same.come,
    (check) => (check.subject.length > 0 ? subjectOf(check) + expectedOf(check) : undefined),
    (check) => check.matcher + subjectOf(check),
    (check) => subjectOf(check) || undefined,
    (check) => expectedOf(check) || undefined,
    ({ matcher }) => matcher,
    () => '',
  );
  const added = edit.repair ? come.filter(({ subject, expected }) => [...subject, ...expected].some(holdsLiteral)) : [];
  return [
    ...[...same.pairs, ...pairs].flatMap(([was, now]) => guardConcerns(edit, was.term, now.term)),
    ...pairs.flatMap(([was, now]) => (edit.repair ? judgeRepair : judgeRewrite)(edit, was, now) ?? []),
    ...gone.map(({ term }) => rejected(edit, 'assertion_removed', 'removed assertion', term)),
    ...added.map(({ term }) => held(edit, 'value_changed', 'new assertion', undefined, term)),
    ...helperConcerns(edit),
    ...redefinitions(edit),
  ];
}

function judgeRepair(edit: TestEdit, was: Assertion, now: Assertion): Concern | undefined {
  if (was.matcher !== now.matcher) return rejected(edit, 'assertion_changed', 'assertion change', was.term, now.term);
  if (expectedOf(was) !== expectedOf(now))
    return rejected(edit, 'expected_changed', 'expected value change', was.term, now.term);
  const expected = now.expected.flatMap((term) => [term, valueIn(edit.now, term)]);
  if (isLocatorSwap(edit, was.subject[0], now.subject[0], expected)) return undefined;
  return rejected(edit, 'subject_changed', 'subject change', was.term, now.term);
}

/** What a helper is given is compared with the other values. */
function helperConcerns(edit: TestEdit): Concern[] {
  const calls = edit.now.terms.filter(({ kind }) => kind === 'call');
  // The helper may have moved to a file that is not in sight.
  const same = pairUp(edit.was.helperCalls, calls, (call) => spell(call), lastWordOf);
  return [
    ...same.pairs.flatMap(([was, now]) => guardConcerns(edit, was, now)),
    ...same.gone.map((call) => rejected(edit, 'assertion_removed', 'removed call of an asserting helper', call)),
  ];
}

/** A new `expect` or `assertEqual` of the file's own would answer for the real one. */
function redefinitions(edit: TestEdit): Concern[] {
  const checkers = checkerNames(edit.was);
  const declaredIn = ({ terms }: Unit): Term[] =>
    terms.filter(({ declares, text, field }) => declares && field !== undefined && checkers.has(text));
  const { come } = pairUp(declaredIn(edit.was), declaredIn(edit.now), ({ text }) => text);
  return come.map(({ parent }) => rejected(edit, 'assertion_changed', 'redefined assertion', undefined, parent));
}
