// Values that are given a name, assigned to a property, or merged into an object.
import { spell, stringContent } from '../../languages/edits/spelling.ts';
import {
  type Term,
  ancestorsOf,
  argumentsOf,
  bare,
  findTerms,
  namesDeclaredIn,
  pathOf,
} from '../../languages/edits/term.ts';
import { pairUp } from './difference.ts';
import { type Edit, type Finding, held, rejected, unchanged } from './edit.ts';
import { holdsLiteral, literalsIn } from './literals.ts';
import { isLocatorSwap } from './locators.ts';
import { isSafeName } from './safe-names.ts';
import {
  NAMED_AS_EXPECTED,
  isGivenToHelper,
  checksReached,
  expectedNames,
  inspectedPaths,
  plainPath,
  startsAt,
} from './sides.ts';
import { isTable } from './tables.ts';
import { type Unit, nameOfFunction } from './units.ts';

interface Binding {
  term: Term;
  form: 'name' | 'member' | 'merge';
  /** Several where a pattern takes a value apart. */
  targets: string[];
  value: Term;
  spelling: string;
  /** The functions and suites around it, for one outside the tests. */
  scope: string;
}

const MERGES_INTO_ARGUMENT =
  /^(Object\.(assign|defineProperty)|Reflect\.set|((_|lodash)\.)?(merge|assign|extend)|deepmerge|setattr)$/;
const MERGES_INTO_RECEIVER = /\.(update|push|append|extend|unshift|splice|pop|shift|clear|insert)$/;

export function bindingFindings(edit: Edit): Finding[] {
  const targetOf = ({ targets }: Binding): string => targets.join();
  const placeOf = (binding: Binding): string => `${binding.scope} ${targetOf(binding)}`;
  const same = unchanged(edit, bindingsIn, placeOf, ({ spelling }) => spelling);
  // What only moved to another suite or hook has kept its value.
  const moved = pairUp(same.gone, same.come, placeOf, (binding) => targetOf(binding) + binding.spelling, targetOf);
  const scopes = new Set(
    edit.was.terms.filter(({ kind }) => kind === 'block').map((block) => scopeOf(block, edit.was)),
  );
  const added = moved.come.filter(({ scope }) => edit.repair || scope === '' || scopes.has(scope));
  return [
    ...moved.pairs.flatMap(([was, now]) => (was.spelling === now.spelling ? [] : judge(edit, now, was, now))),
    ...added.flatMap((now) => judge(edit, now, undefined, now)),
    ...(edit.repair ? moved.gone : []).flatMap((was) => judge(edit, was, was, undefined)),
  ];
}

function judge(edit: Edit, { form, targets }: Binding, was?: Binding, now?: Binding): Finding[] {
  const terms = [was?.term, now?.term] as const;
  const literals = (binding?: Binding): string =>
    binding
      ? literalsIn(binding.value)
          .map((term) => spell(term))
          .join()
      : '';
  const movesLiteral = literals(was) !== literals(now);
  const expected = expectedNames(edit.was);
  // A repair may declare what the test lacked, and everyday work may declare anything that hides no other name.
  const isFirst = !was && form === 'name' && !targets.some((name) => isDeclared(edit.was, name));
  if (isFirst && !(edit.repair && (movesLiteral || targets.some((name) => expected.has(name))))) return [];
  const isExpected = targets.some((name) => expected.has(name) || (was && now && NAMED_AS_EXPECTED.test(name)));
  if (form === 'name' && isExpected && (edit.repair || !was || !isComputed(was))) {
    return [rejected(edit, 'expected_changed', 'expected value change', ...terms)];
  }
  const answers = checksReached(edit.now).flatMap((check) => check.expected);
  if (isLocatorSwap(edit, was?.value, now?.value, answers)) return [];
  const isInspected =
    form !== 'merge' && inspectedPaths(edit.was).some((path) => targets.some((target) => startsAt(path, target)));
  const isAnswer = now !== undefined && answers.some((answer) => spell(answer) === spell(now.value));
  if (isInspected && (edit.repair ? movesLiteral || isAnswer : isAnswer)) {
    return [rejected(edit, 'subject_changed', 'inspected value change', ...terms)];
  }
  if (form === 'name' && targets.every((name) => isSafeName(name) && !isGivenToHelper(edit.was, name))) return [];
  const matters = edit.repair
    ? was === undefined || now !== undefined || movesLiteral
    : was !== undefined && movesLiteral;
  return matters ? [held(edit, 'value_changed', form === 'name' ? 'binding change' : 'value change', ...terms)] : [];
}

/** Such as `app = createApp()`, which an assertion may compare with although it holds no expected value. */
function isComputed({ value, targets }: Binding): boolean {
  return !targets.some((name) => NAMED_AS_EXPECTED.test(name)) && (bare(value).kind === 'call' || !holdsLiteral(value));
}

function isDeclared({ terms, outer, code }: Unit, name: string): boolean {
  const imports = code.root.children.flatMap((term) => code.rules.importsOf(term) ?? []);
  const declares = (term: Term): boolean => term.declares && term.text === name;
  return terms.some(declares) || outer?.terms.some(declares) || imports.some(({ local }) => local === name);
}

function bindingsIn(unit: Unit): Binding[] {
  return unit.terms.flatMap((term) => {
    const binding = readBinding(term);
    if (!binding) return [];
    const leaveOut = (part: Term): boolean => part.kind === 'block' || isTable(unit, part);
    const operator = /^[^=]*?([-+*/|&?]+)=/.exec(term.kind === 'binding' ? term.text : '')?.[1] ?? '';
    return { ...binding, term, spelling: operator + spell(binding.value, leaveOut), scope: scopeOf(term, unit) };
  });
}

function readBinding(term: Term): Pick<Binding, 'form' | 'targets' | 'value'> | undefined {
  const [first, second] = term.children;
  if (!first) return undefined;
  if (term.kind === 'binding') {
    if (!second && first.declares) return undefined;
    const isMember = bare(first).kind === 'access';
    const names = isMember ? [] : findTerms(first, ({ kind }) => kind === 'name').map(({ text }) => text);
    const declared = namesDeclaredIn(first);
    const targets = isMember ? [plainPath(first)] : declared.length > 0 ? declared : names;
    return { form: isMember ? 'member' : 'name', targets, value: second ? (term.children.at(-1) ?? term) : term };
  }
  if (term.kind === 'exit') {
    const owner = ancestorsOf(term).find(({ kind }) => kind === 'function');
    const name = owner && nameOfFunction(owner);
    return name === undefined || term.parent?.parent !== owner
      ? undefined
      : { form: 'name', targets: [name], value: first };
  }
  if (term.kind !== 'call') return undefined;
  const path = pathOf(term);
  const target = MERGES_INTO_ARGUMENT.test(path)
    ? argumentsOf(term)[0]
    : MERGES_INTO_RECEIVER.test(path)
      ? first.children[0]
      : undefined;
  return target && { form: 'merge', targets: [`${pathOf(target)}()`], value: term };
}

function scopeOf(term: Term, { test }: Unit): string {
  if (test) return '';
  const labelOf = (outer: Term): string | undefined => {
    const [title] = outer.kind === 'call' ? argumentsOf(outer) : [];
    return outer.kind === 'function' || outer.kind === 'scope' ? nameOfFunction(outer) : title && stringContent(title);
  };
  return ancestorsOf(term)
    .flatMap((outer) => labelOf(outer) ?? [])
    .join(' ');
}
