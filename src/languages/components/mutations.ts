import { mutations as javascript } from '../javascript/mutations.ts';
import { schemataWith } from '../javascript/schemata.ts';
import { insertion } from '../mutations/changes.ts';
import type { MutationRules, Patch } from '../mutations/rules.ts';
import { extensionOf } from '../paths/segments.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { scriptsOf } from './scripts.ts';

/** Puts code where it runs as the file loads, and every block can see it. A component may have one such block. */
function atLoad(text: string, code: string, path: string): Patch {
  const extension = extensionOf(path);
  const scripts = scriptsOf(text, extension);
  const module = scripts.find(({ isModule }) => isModule);
  if (module) return insertion(module.end, code);
  const lang = scripts.find((each) => each.lang !== 'js')?.lang;
  const attributes = `${extension === 'svelte' ? ' context="module"' : ''}${lang ? ` lang="${lang}"` : ''}`;
  return insertion(text.length, `\n<script${attributes}>${code}</script>\n`);
}

/** In Svelte, `$: total = …` declares `total`, so the statement has to stay. */
function declaresReactively({ parent, firstNamedChild }: SyntaxNode): boolean {
  const assigns = /^(assignment|parenthesized)_expression$/.test(firstNamedChild?.type ?? '');
  return assigns && parent?.type === 'labeled_statement' && parent.firstNamedChild?.text === '$';
}

export const mutations: MutationRules = {
  ...javascript,
  changes: {
    ...javascript.changes,
    expression_statement: (node) =>
      declaresReactively(node) || /^define(Props|Emits|Options|Slots|Model)\b/.test(node.text)
        ? []
        : (javascript.changes['expression_statement']?.(node) ?? []),
  },
  schemata: schemataWith(atLoad),
  atLoad,
};
