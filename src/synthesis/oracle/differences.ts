// Whether two outcomes surely differ. What either side could not see or state is no difference.
import { type Observation, type Outcome, counterpartIn } from '../model/cases.ts';
import type { Value } from '../model/values.ts';
import { agrees, isUnknown } from './expectations.ts';

export const hasEnded = ({ ending }: Outcome): boolean => /^(returned|threw|crashed)$/.test(ending);

/** Two ways to crash are none either. */
export function differ(one: Outcome, other: Outcome): boolean {
  if (!hasEnded(one) || !hasEnded(other) || (one.ending === 'crashed' && other.ending === 'crashed')) return false;
  if (one.ending !== other.ending || one.steps.length !== other.steps.length) return true;
  if (one.ending === 'returned') return firstDifference(one, other) !== undefined;
  return (['name', 'message'] as const).some((part) => {
    const [own, theirs] = [one.thrown?.[part], other.thrown?.[part]];
    return own && theirs && own !== theirs;
  });
}

/** Of two calls that returned, the first thing that is seen to differ. */
export function firstDifference(one: Outcome, other: Outcome): Observation | undefined {
  return [...one.observed, ...other.observed].find((seen) => {
    const [own, theirs] = [counterpartIn(one, seen), counterpartIn(other, seen)];
    // A field that only one side shows may have become a getter.
    return own && theirs ? valuesDiffer(own, theirs) : !isUnknown(seen.value);
  });
}

function valuesDiffer(one: Value, other: Value): boolean {
  if (one.kind === 'opaque' || other.kind === 'opaque') return false;
  if (one.kind === 'list' && other.kind === 'list') {
    const isLonger = (one.length ?? one.items.length) !== (other.length ?? other.items.length);
    return isLonger || one.items.some((item, at) => valuesDiffer(item, other.items[at] ?? item));
  }
  if (one.kind !== 'record' || other.kind !== 'record') return !agrees(one, other) && !agrees(other, one);
  const fields = new Map(other.fields);
  const hasOthers = fields.size !== one.fields.length || one.fields.some(([name]) => !fields.has(name));
  return (
    (hasOthers && !one.partial && !other.partial) ||
    one.fields.some(([name, field]) => valuesDiffer(field, fields.get(name) ?? field))
  );
}
