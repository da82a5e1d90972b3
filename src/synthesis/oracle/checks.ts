// An observed value in, a plan of checks out. A language only prints them.
import { numberValue, type Value } from '../model/values.ts';
import { placesOf, roundedText } from './expectations.ts';

/** One step from a value to a part of it. `items` reads an iterable into a plain list. */
export type Accessor =
  | { kind: 'field'; name: string; of: string | undefined }
  | { kind: 'item'; index: number }
  | { kind: 'length' | 'items' };

/** `subset` allows for fields that `expected` does not have. */
export type PlannedCheck = { path: Accessor[] } & (
  { kind: 'equal' | 'subset'; expected: Value } | { kind: 'near'; expected: string; places: number }
);

/** How a language and its assertion library can hold a value to what it was. A number's parts are its first digits. */
export type Comparison = 'equal' | 'subset' | 'as list' | 'by parts' | 'none';

/** One check for a value that a literal states, and otherwise one for each part that can be stated. */
export function planChecks(
  expected: Value,
  comparisonOf: (value: Value) => Comparison,
  path: Accessor[] = [],
): PlannedCheck[] {
  const inner = (step: Accessor, part: Value): PlannedCheck[] => planChecks(part, comparisonOf, [...path, step]);
  const kind = expected.kind === 'opaque' ? 'none' : comparisonOf(expected);
  if (kind === 'none') return [];
  if (kind === 'equal' || kind === 'subset') return [{ kind, path, expected }];
  switch (expected.kind) {
    case 'number':
      return [{ kind: 'near', path, expected: roundedText(expected.text), places: placesOf(expected.text) ?? 0 }];
    case 'record':
      return expected.fields.flatMap(([name, field]) => inner({ kind: 'field', name, of: expected.of }, field));
    case 'list':
      if (kind === 'as list') return inner({ kind: 'items' }, { ...expected, of: undefined });
      return [
        ...inner({ kind: 'length' }, numberValue(expected.length ?? expected.items.length)),
        ...expected.items.flatMap((item, index) => inner({ kind: 'item', index }, item)),
      ];
    default:
      return [];
  }
}
