// The functions of a file whose code is not the base's, beyond comments, types and layout.
import { type Version, descendantsOf, nameOf, shapeOf } from '../../history/undo/shape.ts';
import type { FoundFunction } from '../../languages/syntax/functions.ts';
import { survey } from '../../languages/syntax/survey.ts';

export interface ChangedFunction {
  fn: FoundFunction;
  /** Its namesake at the base. */
  old: FoundFunction | undefined;
  /** False when only something that it uses has changed. */
  isEdited: boolean;
}

/** A function inside another counts as part of it. A new function has no past, unless its class had it from another. */
export function changedFunctions(base: Version, today: Version): ChangedFunction[] {
  const outermost = ({ file }: Version): FoundFunction[] => survey(file).functions.filter(({ outer }) => !outer);
  const [then, now] = [outermost(base), outermost(today)];
  const olds = new Map(then.map((fn) => [fn.symbol, fn]));
  const classes = new Set(then.map(({ symbol }) => ownerOf(symbol)));
  const names = changedNames([base, then], [today, now]);
  return now.flatMap((fn) => {
    const old = olds.get(fn.symbol);
    if (!old) return ownerOf(fn.symbol) && classes.has(ownerOf(fn.symbol)) ? { fn, old, isEdited: true } : [];
    const [before, after] = [old, fn].map(({ node }) =>
      shapeOf(node.parent?.type === 'decorated_definition' ? node.parent : node),
    );
    const isEdited = before?.key !== after?.key;
    const usesChange = names.has(ownerOf(fn.symbol)) || after?.words.some((word) => names.has(word));
    return isEdited || usesChange ? { fn, old, isEdited } : [];
  });
}

const ownerOf = (symbol: string): string => symbol.slice(0, Math.max(0, symbol.lastIndexOf('.')));

/** The constants, classes and imports that differ outside any function, and the constants made from those. */
function changedNames(...sides: [Version, FoundFunction[]][]): Set<string> {
  const [before, after] = sides.map(([{ shape }, functions]) => {
    const wordsByName = new Map<string, string[]>();
    for (const unit of shape.children) {
      const own = functions.filter(({ node }) => unit.node.contains(node));
      const leaves = [...descendantsOf(unit)].filter(
        ({ children, node }) =>
          children.length === 0 &&
          !own.some((fn) =>
            (fn.node.parent?.type === 'decorated_definition' ? fn.node.parent : fn.node).contains(node),
          ),
      );
      const name = nameOf(unit);
      const source = unit.children.find(
        ({ node }) =>
          node === unit.node.childForFieldName('source') || node === unit.node.childForFieldName('module_name'),
      );
      if (source)
        for (const word of unit.words) wordsByName.set(word, /^(import|from|as)$/.test(word) ? [] : source.words);
      else if (name !== undefined && !own.some(({ symbol }) => symbol === name))
        wordsByName.set(
          name,
          leaves.map(({ key }) => key),
        );
    }
    return wordsByName;
  }) as [Map<string, string[]>, Map<string, string[]>];
  const names = new Set(
    [...after].flatMap(([name, words]) => (before.has(name) && before.get(name)?.join() !== words.join() ? name : [])),
  );
  for (const changed of names) for (const [name, words] of after) if (words.includes(changed)) names.add(name);
  return names;
}
