// Several facts about one record, as a single assertion of the dialect `expect`.
import { type Fact, isCount } from '../../../amplify/facts.ts';
import { groupBy } from '../../../../system/collections.ts';
import type { Accessor } from '../../../oracle/checks.ts';
import { enclosed, isIdentifier, type Pen, quoted, sourceOf } from '../writing/values.ts';
import type { Hand } from './hand.ts';

const isField = ({ kind }: Accessor): boolean => kind === 'field';

/** The record that has these fields, from `depth` steps down their paths. */
function partialOf(facts: Fact[], depth: number, pen: Pen, wrap: (record: string) => string): string {
  const whole = facts.find(({ path }) => path.length === depth);
  if (whole) return sourceOf(whole.value, pen);
  const fields = [...groupBy(facts, ({ path }) => (path[depth] as Accessor & { kind: 'field' }).name)].map(
    ([name, own]) => `${isIdentifier(name) ? name : quoted(name, pen.quote)}: ${partialOf(own, depth + 1, pen, wrap)}`,
  );
  return wrap(enclosed('{ ', fields, ' }', pen.indent));
}

/** Undefined where these facts of one sighting are not all fields of a result, or of a call's only argument. */
export function mergedCheckOf(facts: Fact[], { assertions, pen, style }: Hand): string | undefined {
  const stated = facts.filter((fact) => !isCount(fact));
  const [first] = stated;
  if (!first || style.dialect !== 'expect' || first.sighting.phrase) return undefined;
  const { sort, expression, idiom, value } = first.sighting;
  if (sort === 'result' || sort === 'body') {
    const isMerged =
      (stated.length > 1 || first.isTelling) && facts.every(({ path }) => path.length > 0 && path.every(isField));
    return isMerged ? assertions.matcher(expression, `toMatchObject(${partialOf(stated, 0, pen, String)})`) : undefined;
  }
  const [call] = first.path;
  const args = value.kind === 'list' && call?.kind === 'item' ? value.items[call.index] : undefined;
  const isInside = ({ path }: Fact): boolean =>
    path.length > 2 &&
    path[0]?.kind === 'item' &&
    call?.kind === 'item' &&
    path[0].index === call.index &&
    path.slice(2).every(isField);
  if (idiom !== 'jest' || args?.kind !== 'list' || args.items.length !== 1 || !stated.every(isInside)) return undefined;
  const expected = partialOf(stated, 2, pen, (record) => `expect.objectContaining(${record})`);
  return assertions.matcher(expression, `toHaveBeenCalledWith(${expected})`);
}
