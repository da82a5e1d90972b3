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
import { plainPath } from './sides.ts';
import { isTable } from './tables.ts';
import { type Unit, nameOfFunction } from './units.ts';

export interface Binding {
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

export function bindingsIn(unit: Unit): Binding[] {
  return unit.terms.flatMap((term) => {
    const binding = readBinding(term);
    if (!binding) return [];
    const leaveOut = (part: Term): boolean => part.kind === 'block' || isTable(unit, part);
    const operator = term.parts.find(({ kind, text }) => kind === 'token' && /^[^:=]+=$/.test(text))?.text ?? '';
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

export function scopeOf(term: Term, { test }: Unit): string {
  if (test) return '';
  const labelOf = (outer: Term): string | undefined => {
    const [title] = outer.kind === 'call' ? argumentsOf(outer) : [];
    return outer.kind === 'function' || outer.kind === 'scope' ? nameOfFunction(outer) : title && stringContent(title);
  };
  return ancestorsOf(term)
    .flatMap((outer) => labelOf(outer) ?? [])
    .join(' ');
}
