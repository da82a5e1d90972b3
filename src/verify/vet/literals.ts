// Every literal that no assertion, binding or table accounts for.
import { DURATION, TIMING } from '../../languages/edits/idioms.ts';
import { spell, stringContent } from '../../languages/edits/spelling.ts';
import {
  ancestorsOf,
  argumentsOf,
  findTerms,
  holds,
  lastWordOf,
  pathOf,
  type Term,
} from '../../languages/edits/term.ts';
import { pairUp } from './difference.ts';
import { type TestEdit, type Concern, held, unchanged } from './edit.ts';
import { isLocatorCall, mayLocateBy } from './locators.ts';
import { checksReached } from './sides.ts';
import { isTable } from './tables.ts';
import type { Unit } from './units.ts';

interface Value {
  term: Term;
  /** The call that it is given to, and its position there. */
  place: string;
  call: Term | undefined;
  spelling: string;
}

const isLiteral = ({ kind }: Term): boolean => kind === 'literal' || kind === 'list' || kind === 'record';

/** The outermost literals in an expression, without those in the blocks of its functions. */
export function literalsIn(term: Term): Term[] {
  return findTerms(term, isLiteral, (part) => !isLiteral(part) && part.kind !== 'block');
}

export function holdsLiteral(term: Term): boolean {
  return literalsIn(term).length > 0;
}

export function literalConcerns(edit: TestEdit): Concern[] {
  const same = unchanged(
    edit,
    (unit) => valuesIn(unit, edit),
    ({ place }) => place,
    ({ spelling }) => spelling,
  );
  const { pairs, gone, come } = pairUp(same.gone, same.come, ({ place }) => place);
  const shown = ({ call, term }: Value): Term => (call && !call.text.includes('\n') ? call : term);
  const changed = pairs.map(([was, now]) => held(edit, 'value_changed', 'value change', shown(was), shown(now)));
  if (!edit.repair) return changed;
  return [
    ...changed,
    ...gone.map((was) => held(edit, 'value_changed', 'removed value', shown(was))),
    ...come.map((now) => held(edit, 'value_changed', 'new value', undefined, shown(now))),
  ];
}

function valuesIn(unit: Unit, edit: TestEdit): Value[] {
  const compared = unit.checks.flatMap(({ subject, expected }) => [...subject, ...expected]);
  return unit.terms.filter(isLiteral).flatMap((term) => {
    const ancestors = ancestorsOf(term);
    const statement = ancestors.slice(
      0,
      ancestors.findIndex(({ kind }) => kind === 'block'),
    );
    const isCovered = statement.some((outer) => isLiteral(outer) || outer.kind === 'binding' || isTable(unit, outer));
    if (isCovered || isTable(unit, term) || compared.some((side) => holds(side, term))) return [];
    const calls = statement.filter(
      (outer) => outer.kind === 'call' && argumentsOf(outer).some((given) => holds(given, term)),
    );
    return isExempt(term, calls, unit, edit) ? [] : valueOf(term, calls[0], unit);
  });
}

function valueOf(term: Term, call: Term | undefined, unit: Unit): Value {
  const spelling = spell(term, (part) => part.kind === 'block' || isTable(unit, part));
  if (!call) return { term, call, place: ' 0', spelling };
  const position = argumentsOf(call).findIndex((given) => holds(given, term));
  const isDeclaration = call.start === unit.test?.start;
  // A mock follows its module to another folder.
  const isModulePath = position === 0 && unit.code.rules.hoistedMock?.test(pathOf(call));
  return {
    term,
    call,
    place: `${isDeclaration ? '' : lastWordOf(call)} ${position}`,
    spelling: (isModulePath && unit.code.rules.mockedModule?.(spelling)) || spelling,
  };
}

function isExempt(term: Term, calls: Term[], unit: Unit, edit: TestEdit): boolean {
  const [call] = calls;
  if (!edit.repair && isWording(term, call, unit)) return true;
  if (unit.code.rules.addressesLoader?.(term, call)) return true;
  if (!call) return false;
  if (DURATION.test(term.text) && calls.some((outer) => isTimedBy(outer, term))) return true;
  const answers = unit === edit.now ? checksReached(unit).flatMap(({ expected }) => expected) : [];
  return isLocatorCall(call) && mayLocateBy(edit, term, answers);
}

/** What the callback of a timer does is no duration. */
function isTimedBy(call: Term, term: Term): boolean {
  return (
    TIMING.test(pathOf(call)) && !argumentsOf(call).some((given) => given.kind === 'function' && holds(given, term))
  );
}

/** A title, or the message of a failure. */
function isWording(term: Term, call: Term | undefined, { code, checks }: Unit): boolean {
  if (stringContent(term) === undefined) return false;
  if (call && (code.rules.fails.test(call.text) || code.tests.some((test) => holds(call, test)))) return true;
  return checks.some((check) => check.term === (call ?? term.parent) && check.matcher !== 'expect');
}
