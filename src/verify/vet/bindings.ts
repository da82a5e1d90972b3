import { spell } from '../../languages/edits/spelling.ts';
import { type Term, bare, findTerms } from '../../languages/edits/term.ts';
import { pairUp } from './difference.ts';
import { type TestEdit, type Concern, held, rejected, unchanged } from './edit.ts';
import { importsOf } from './imports.ts';
import { holdsLiteral, literalsIn } from './literals.ts';
import { isLocatorSwap } from './locators.ts';
import { type BoundValue, bindingsIn, scopeOf } from './read-bindings.ts';
import { isSafeName } from './safe-names.ts';
import {
  NAMED_AS_EXPECTED,
  checksReached,
  expectedNames,
  inspectedPaths,
  isGivenToHelper,
  plainPath,
  startsAt,
} from './sides.ts';
import { isTable } from './tables.ts';
import type { Unit } from './units.ts';

/** A binding before and after. One side may be missing, and `either` is one that is there. */
interface Rebinding {
  either: BoundValue;
  was?: BoundValue;
  now?: BoundValue;
}

export function bindingConcerns(edit: TestEdit): Concern[] {
  const targetOf = ({ targets }: BoundValue): string => targets.join();
  const placeOf = (binding: BoundValue): string => `${binding.scope} ${targetOf(binding)}`;
  const same = unchanged(edit, bindingsIn, placeOf, ({ spelling }) => spelling);
  // What only moved to another suite or hook has kept its value.
  const moved = pairUp(same.gone, same.come, placeOf, (binding) => targetOf(binding) + binding.spelling, targetOf);
  const scopes = new Set(
    edit.was.terms.filter(({ kind }) => kind === 'block').map((block) => scopeOf(block, edit.was)),
  );
  const added = moved.come.filter(({ scope }) => edit.repair || scope === '' || scopes.has(scope));
  return [
    ...moved.pairs.flatMap(([was, now]) =>
      was.spelling === now.spelling ? [] : judge(edit, { either: now, was, now }),
    ),
    ...added.flatMap((now) => judge(edit, { either: now, now })),
    ...(edit.repair ? moved.gone : []).flatMap((was) => judge(edit, { either: was, was })),
  ];
}

function judge(edit: TestEdit, change: Rebinding): Concern[] {
  const { either, was, now } = change;
  const terms = [was?.term, now?.term] as const;
  const movesLiteral = literalsOf(edit.was, was) !== literalsOf(edit.now, now);
  if (!was && isHarmlessAddition(edit, either, movesLiteral)) return [];
  if (changesExpected(edit, change, movesLiteral))
    return [rejected(edit, 'expected_changed', 'expected value change', ...terms)];
  const answers = checksReached(edit.now).flatMap((check) => check.expected);
  if (isLocatorSwap(edit, was?.value, now?.value, answers)) return [];
  if (changesSubject(edit, change, movesLiteral, answers))
    return [rejected(edit, 'subject_changed', 'inspected value change', ...terms)];
  const what = either.form === 'name' ? 'binding change' : 'value change';
  return needsHuman(edit, change, movesLiteral) ? [held(edit, 'value_changed', what, ...terms)] : [];
}

/** What an assertion inspects is set to the answer, or in a repair to any other literal. */
function changesSubject(edit: TestEdit, { either, now }: Rebinding, movesLiteral: boolean, answers: Term[]): boolean {
  const isInspected = inspectedPaths(edit.was).some((path) => either.targets.some((target) => startsAt(path, target)));
  const isAnswer = now !== undefined && answers.some((answer) => spell(answer) === spell(now.value));
  return isInspected && (isAnswer || (edit.repair !== undefined && movesLiteral));
}

function needsHuman(
  edit: TestEdit,
  { either: { form, targets }, was, now }: Rebinding,
  movesLiteral: boolean,
): boolean {
  if (form === 'name' && targets.every((name) => isSafeName(name) && !isGivenToHelper(edit.was, name))) return false;
  return edit.repair ? now !== undefined || movesLiteral : was !== undefined && movesLiteral;
}

function literalsOf(unit: Unit, binding: BoundValue | undefined): string {
  const literals = binding ? literalsIn(binding.value) : [];
  return literals.map((term) => spell(term, (part) => isTable(unit, part))).join();
}

/** A repair may declare what the test lacked. Everyday work may also give a name new values for new assertions. */
function isHarmlessAddition(
  { was, now, repair }: TestEdit,
  { form, targets }: BoundValue,
  hasLiteral: boolean,
): boolean {
  const isFirst = form === 'name' && !targets.some((name) => isDeclared(was, name));
  if (repair) return isFirst && !hasLiteral && !targets.some((name) => expectedNames(was).has(name));
  const names = new Set(targets.map((target) => target.replace(/[.[].*/, '')));
  const usesIn = (unit: Unit): number =>
    checksReached(unit).filter(({ term }) => findTerms(term, ({ text }) => names.has(text)).length > 0).length;
  return isFirst || usesIn(now) > usesIn(was);
}

function changesExpected(
  edit: TestEdit,
  { either: { form, targets }, was, now }: Rebinding,
  movesLiteral: boolean,
): boolean {
  if (form !== 'name') {
    const paths = checksReached(edit.was).flatMap(({ expected }) => expected.map(plainPath));
    return form === 'member' && movesLiteral && targets.some((path) => paths.includes(path));
  }
  if (was && !edit.repair && isComputed(was)) return false;
  return targets.some((name) => expectedNames(edit.was).has(name) || (was && now && NAMED_AS_EXPECTED.test(name)));
}

/** Such as `app = createApp()`, which an assertion may compare with although it holds no expected value. */
function isComputed({ value, targets }: BoundValue): boolean {
  return !targets.some((name) => NAMED_AS_EXPECTED.test(name)) && (bare(value).kind === 'call' || !holdsLiteral(value));
}

function isDeclared(unit: Unit, name: string): boolean {
  const declares = (term: Term): boolean => term.declares && term.text === name;
  if (unit.code.tests.some((test) => test.name === name)) return true;
  return (
    unit.terms.some(declares) || unit.outer?.terms.some(declares) || importsOf(unit).some(({ local }) => local === name)
  );
}
