import { type Term, ancestorsOf, bare, holds } from '../../languages/edits/term.ts';
import { groupBy, memoizeWeakly } from '../../system/collections.ts';
import type { Unit } from './units.ts';

const bindingsByName = memoizeWeakly(({ terms }: Unit) =>
  groupBy(
    terms.filter(({ kind, children }) => kind === 'binding' && children.length > 1),
    ({ children: [target] }) => (target ? bare(target).text : ''),
  ),
);

/** Follows a name to its value, where the nearest block that gives it one gives it only one. */
export function valueIn(unit: Unit, written: Term): Term {
  const term = bare(written);
  if (term.kind !== 'name') return term;
  const blockOf = (binding: Term): Term => ancestorsOf(binding).find(({ kind }) => kind === 'block') ?? binding;
  const visible = (bindingsByName(unit).get(term.text) ?? []).filter((binding) => holds(blockOf(binding), term));
  const [nearest, second] = visible.sort((a, b) => blockOf(b).start - blockOf(a).start);
  if (!nearest) return unit.outer ? valueIn(unit.outer, term) : term;
  return second && blockOf(second) === blockOf(nearest) ? term : bare(nearest.children.at(-1) ?? term);
}
