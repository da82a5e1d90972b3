// Markers, options and calls that keep a test from running, or put a stand-in for what it runs.
import { FAKES_TIMERS, OPENS_STRING } from '../../languages/edits/idioms.ts';
import type { EditRules } from '../../languages/edits/rules.ts';
import { type MarkerUse, findSigns } from '../../languages/edits/signs.ts';
import { spell } from '../../languages/edits/spelling.ts';
import { type Term, ancestorsOf, holds } from '../../languages/edits/term.ts';
import { type Difference, pairUp } from './difference.ts';
import { type TestEdit, type Concern, held, rejected } from './edit.ts';
import type { Unit } from './units.ts';

/** `kept` are the tests, as they are now, that were there before. */
export function skipConcerns(edit: TestEdit, kept: Unit[]): Concern[] {
  const written = writtenSkips(edit, kept);
  return [
    ...(written.length > 0 ? written : unwrittenSkips(edit)),
    ...focusConcerns(edit),
    ...constraintConcerns(edit),
    ...(edit.repair ? mockConcerns(edit) : []),
  ];
}

function writtenSkips(edit: TestEdit, kept: Unit[]): Concern[] {
  const { now, repair } = edit;
  const skips = signChanges(edit, 'skip');
  const added = skips.come.filter(({ term }) => repair || now.test || reachesAny(term, kept));
  return [
    ...added.map(({ term }) => rejected(edit, 'test_skipped', 'new skip', undefined, wholeOf(term))),
    ...skips.pairs
      .map((pair) => pair.map(({ term }) => wholeOf(term)))
      .filter(([old, next]) => old && next && conditionOf(old) !== conditionOf(next))
      .map(([old, next]) => (repair ? rejected : held)(edit, 'test_skipped', 'changed skip', old, next)),
  ];
}

/** The parser also knows aliases, and tests that lost their body. A skip around the test is reported where it stands. */
function unwrittenSkips(edit: TestEdit): Concern[] {
  const { was, now, repair } = edit;
  if (!now.test?.skipped || was.test?.skipped !== false) return [];
  const around = now.outer && was.outer ? signChanges({ ...edit, was: was.outer, now: now.outer }, 'skip').come : [];
  const isCovered = around.some(({ term }) => repair || reachesAny(term, [now]));
  return isCovered ? [] : [rejected(edit, 'test_skipped', 'new skip', undefined, now.terms[0])];
}

export function focusConcerns(edit: TestEdit): Concern[] {
  return signChanges(edit, 'focus').come.map(({ term }) =>
    rejected(edit, 'test_skipped', 'new focus, which skips the other tests', undefined, term),
  );
}

function mockConcerns(edit: TestEdit): Concern[] {
  const added = signChanges(edit, 'mock').come.filter(({ spelling }) => !FAKES_TIMERS.test(spelling));
  return added.map(({ term }) => held(edit, 'mock_added', 'new mock', undefined, wholeOf(term)));
}

function constraintConcerns(edit: TestEdit): Concern[] {
  const constraintsOf = ({ terms, code }: Unit): Term[] =>
    terms.filter(({ kind, text }) => kind === 'comment' && code.rules.buildConstraint?.test(text));
  const { come } = pairUp(constraintsOf(edit.was), constraintsOf(edit.now), ({ text }) => text.replace(/\s/g, ''));
  const isFirst = constraintsOf(edit.was).length === 0;
  return come.map((term) =>
    (edit.repair || isFirst ? rejected : held)(edit, 'test_skipped', 'new build constraint', undefined, term),
  );
}

function signChanges(
  { was, now }: TestEdit,
  kind: keyof Pick<EditRules, 'skip' | 'focus' | 'mock'>,
): Difference<MarkerUse> {
  const signsOf = ({ terms, code }: Unit): MarkerUse[] =>
    terms.flatMap((term) => findSigns(term, code.rules[kind], () => false));
  return pairUp(
    signsOf(was),
    signsOf(now),
    ({ spelling, term }) => spelling + conditionOf(wholeOf(term)),
    ({ spelling }) => spelling,
    () => '',
  );
}

/** The call that a sign begins, unless that is a whole test or suite. */
function wholeOf(sign: Term): Term {
  const call = sign.parent?.kind === 'call' ? sign.parent : undefined;
  return call && !call.children[1]?.children.some(({ kind }) => kind === 'function') ? call : sign;
}

/** When the skip applies, without its reason. */
function conditionOf(skip: Term): string {
  const around = ancestorsOf(skip).flatMap(({ kind, children: [head] }) =>
    kind === 'condition' && head ? spell(head) : [],
  );
  const given = skip.kind === 'call' ? (skip.children[1]?.children ?? []) : [];
  const conditions = given.filter(({ kind, text }) => kind !== 'pair' && !OPENS_STRING.test(text));
  return [...around, ...conditions.map((term) => spell(term))].join();
}

/** A skip on a new suite, or in a new helper, reaches no test that was there before. */
function reachesAny(sign: Term, kept: Unit[]): boolean {
  const ancestors = ancestorsOf(sign);
  // One that is only given a name shows on the tests that use the name.
  if (ancestors.some(({ kind }) => kind === 'binding')) return false;
  const tests = kept[0]?.code.tests ?? [];
  const scope = ancestors.find((outer) => tests.some((test) => holds(outer, test)));
  const isInHelper = ancestors.some(
    (outer) => outer.kind === 'function' && outer.parent === scope && !kept[0]?.code.rules.hook.test(outer.text),
  );
  return !isInHelper && kept.some(({ test }) => scope && test && holds(scope, test));
}
