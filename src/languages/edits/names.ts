import type { EditRules } from './rules.ts';
import type { Term } from './term.ts';

export interface NameUses {
  /** What the term declares for the code around it. */
  declared: Set<string>;
  /** What it takes from the code around it. */
  used: Set<string>;
}

/** Functions and classes keep their own names; plain blocks are not told apart from the function around them. */
export function namesOf(root: Term, rules: EditRules, leftOut?: Set<Term>): NameUses {
  const collect = (term: Term, outer: NameUses): void => {
    if (leftOut?.has(term)) return;
    const imports = rules.importsOf(term);
    if (imports) {
      for (const { local } of imports) if (local !== undefined) outer.declared.add(local);
    } else if (term.kind === 'name') {
      (term.declares ? outer.declared : outer.used).add(term.text);
    } else if (term.kind === 'function' || term.kind === 'scope') {
      collectScope(term, outer);
    } else {
      for (const part of term.parts) collect(part, outer);
    }
    for (const name of rules.impliedNames?.(term) ?? []) outer.used.add(name);
  };
  const collectScope = (scope: Term, outer: NameUses): void => {
    const inner = noNames();
    for (const part of scope.parts) collect(part, part.declares && part.field === 'name' ? outer : inner);
    for (const name of inner.used) if (!inner.declared.has(name)) outer.used.add(name);
  };
  const names = noNames();
  collect(root, names);
  return names;
}

function noNames(): NameUses {
  return { declared: new Set(), used: new Set() };
}
