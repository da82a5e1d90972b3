// Masking MC/DC: a condition decides an evaluation unless a later one overrules the operand that it belongs to.

/** A number is a condition's place in its decision. */
export type Formula = number | { not: Formula } | { kind: 'and' | 'or'; left: Formula; right: Formula };

/** A path is a sum of powers of two, and has to be exact as a double. */
export const MOST_CONDITIONS = 53;

export const weightOf = (place: number): number => 2 ** place;

/** By each condition's place, the values with which it decided on some of these paths. */
export function decidingValues(formula: Formula, paths: Iterable<number>): Map<number, Set<boolean>> {
  const values = new Map<number, Set<boolean>>();
  for (const path of paths) {
    for (const place of replay(formula, path).deciding) {
      values.set(place, (values.get(place) ?? new Set<boolean>()).add(isTrueOn(path, place)));
    }
  }
  return values;
}

function replay(formula: Formula, path: number): { outcome: boolean; deciding: number[] } {
  if (typeof formula === 'number') return { outcome: isTrueOn(path, formula), deciding: [formula] };
  if ('not' in formula) {
    const { outcome, deciding } = replay(formula.not, path);
    return { outcome: !outcome, deciding };
  }
  const settling = formula.kind === 'or';
  const left = replay(formula.left, path);
  if (left.outcome === settling) return left;
  const right = replay(formula.right, path);
  return right.outcome === settling ? right : { ...right, deciding: [...left.deciding, ...right.deciding] };
}

function isTrueOn(path: number, place: number): boolean {
  return Math.floor(path / weightOf(place)) % 2 === 1;
}
