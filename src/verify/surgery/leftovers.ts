// What else goes when new tests are cut: the suites that they leave empty, and the helpers that only they used.
import { namesOf } from '../../languages/edits/names.ts';
import type { EditRules } from '../../languages/edits/rules.ts';
import type { DeclaredTest } from '../../languages/edits/test-code.ts';
import { type Alignment, type Aligned, scopesOf } from '../fence/align.ts';

export interface Leftovers {
  dropped: Set<Aligned>;
  /** Whether the cut took away the last use of the name. */
  isOrphaned(name: string): boolean;
}

export function leftoversOf(top: Alignment, isCut: (test: DeclaredTest) => boolean, rules: EditRules): Leftovers {
  const entries = scopesOf(top).flatMap((scope) => scope.entries);
  const dropped = new Set(entries.filter((entry) => isEmptied(entry, isCut)));
  const usedBefore = namesInUse(top, new Set(), rules);
  const isOrphaned = (name: string): boolean => usedBefore.has(name) && !used.has(name);
  let used = namesInUse(top, dropped, rules);
  // A helper that goes can take the last use of another with it.
  for (let count = -1; count !== dropped.size; used = namesInUse(top, dropped, rules)) {
    count = dropped.size;
    for (const entry of entries) {
      const provided = namesProvidedBy(entry, rules);
      if (provided.some(isOrphaned) && !provided.some((name) => used.has(name))) dropped.add(entry);
    }
  }
  return { dropped, isOrphaned };
}

function isEmptied({ member, was, bodies }: Aligned, isCut: (test: DeclaredTest) => boolean): boolean {
  if (was) return false;
  const inner = bodies.flatMap(({ entries }) => entries).filter((entry) => entry.member.tests.length > 0);
  return member.ownTests.some(isCut) || (inner.length > 0 && inner.every((entry) => isEmptied(entry, isCut)));
}

/** The names for whose sake a new helper is there. Empty for everything that must stay regardless. */
function namesProvidedBy({ member: { term, text, tests }, was }: Aligned, rules: EditRules): string[] {
  if (was || tests.length > 0 || rules.importsOf(term) || rules.hook.test(text) || rules.exported?.test(text))
    return [];
  const extended = rules.extendedType?.(term);
  return extended === undefined ? [...namesOf(term, rules).declared] : [extended];
}

function namesInUse({ entries }: Alignment, dropped: Set<Aligned>, rules: EditRules): Set<string> {
  const names = entries.flatMap((entry) => {
    if (dropped.has(entry)) return [];
    const { member, bodies } = entry;
    const inner = new Set(bodies.flatMap((body) => body.entries.map((child) => child.member.term)));
    const own = namesProvidedBy(entry, rules);
    return [
      ...[...namesOf(member.term, rules, inner).used].filter((name) => !own.includes(name)),
      ...bodies.flatMap((body) => [...namesInUse(body, dropped, rules)]),
    ];
  });
  return new Set(names);
}
