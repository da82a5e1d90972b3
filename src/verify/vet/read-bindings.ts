// Values that are given a name, assigned to a property, or merged into an object.
import { MERGES_INTO_ARGUMENT, MERGES_INTO_RECEIVER } from '../../languages/edits/idioms.ts';
import { spell, stringContent } from '../../languages/edits/spelling.ts';
import {
  type Term,
  ancestorsOf,
  argumentsOf,
  bare,
  namesDeclaredIn,
  namesWrittenIn,
  pathOf,
} from '../../languages/edits/term.ts';
import { plainPath } from './sides.ts';
import { isTable } from './tables.ts';
import { type Unit, nameOfFunction } from './units.ts';

export interface BoundValue {
  term: Term;
  form: 'name' | 'member' | 'merge';
  /** Several where a pattern takes a value apart. */
  targets: string[];
  value: Term;
  spelling: string;
  /** The functions and suites around it, for one outside the tests. */
  scope: string;
}

export function bindingsIn(unit: Unit): BoundValue[] {
  return unit.terms.flatMap((term) => {
    const binding = readBinding(term, unit);
    if (!binding) return [];
    const leaveOut = (part: Term): boolean => part.kind === 'block' || isTable(unit, part);
    const operator = term.parts.find(({ kind, text }) => kind === 'token' && /^[^:=]+=$/.test(text))?.text ?? '';
    return { ...binding, term, spelling: operator + spell(binding.value, leaveOut), scope: scopeOf(term, unit) };
  });
}

type Reading = Pick<BoundValue, 'form' | 'targets' | 'value'> | undefined;

function readBinding(term: Term, unit: Unit): Reading {
  const [first] = term.children;
  if (!first) return undefined;
  if (term.kind === 'binding') return readAssignment(term, first);
  if (term.kind === 'exit') return readResult(term, first);
  return term.kind === 'call' ? readMerge(term, first, unit) : undefined;
}

function readAssignment(term: Term, target: Term): Reading {
  const given = term.children.slice(1).at(-1);
  if (!given && target.declares) return undefined;
  const value = given ?? term;
  if (bare(target).kind === 'access') return { form: 'member', targets: [plainPath(target)], value };
  const declared = namesDeclaredIn(target);
  return { form: 'name', targets: declared.length > 0 ? declared : namesWrittenIn(target), value };
}

/** What a function always returns is the value of its name. */
function readResult(exit: Term, value: Term): Reading {
  const owner = ancestorsOf(exit).find(({ kind }) => kind === 'function');
  const name = owner && exit.parent?.parent === owner ? nameOfFunction(owner) : undefined;
  return name === undefined ? undefined : { form: 'name', targets: [name], value };
}

function readMerge(call: Term, callee: Term, { code }: Unit): Reading {
  const path = pathOf(call);
  const receiver = MERGES_INTO_RECEIVER.test(path) ? callee.children[0] : undefined;
  const target = MERGES_INTO_ARGUMENT.test(path) || code.rules.merges?.test(path) ? argumentsOf(call)[0] : receiver;
  return target && { form: 'merge', targets: [`${pathOf(target)}()`], value: call };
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
