import type { TestEdit } from './edit.ts';
import type { Unit } from './units.ts';

/** Respells the old unit's names as the new one has them, where as many declared names went as came. */
export function adoptNewNames({ was, now }: TestEdit): void {
  const [gone, come] = [declaredOnlyIn(was, now), declaredOnlyIn(now, was)];
  if (gone.length !== come.length) return;
  const renamed = new Map(gone.map((name, at) => [name, come[at]]));
  for (const term of [was, ...was.inner].flatMap(({ terms }) => terms)) {
    if (term.kind === 'name') term.text = renamed.get(term.text) ?? term.text;
  }
}

function declaredOnlyIn(unit: Unit, other: Unit): string[] {
  const others = [other, ...other.inner].flatMap(({ terms }) => terms);
  const known = new Set(others.flatMap(({ kind, text }) => (kind === 'name' ? text : [])));
  return [...new Set(unit.terms.flatMap(({ declares, text }) => (declares && !known.has(text) ? text : [])))];
}
