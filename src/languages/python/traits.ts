import type { SyntaxNode } from '../syntax/node.ts';
import { fieldText, isDocstring, partsOf } from '../syntax/reading.ts';
import { type Guarded, type TraitRules, ifElse, itself, lineageOf, onlyMovesValues } from '../traits/rules.ts';
import { calls } from './calls.ts';

function bodyOf(fn: SyntaxNode): { docstring: string; statements: string[] } {
  const body = fn.childForFieldName('body');
  const parts = body?.type === 'block' ? partsOf(body) : [body ?? fn];
  const texts = parts.map(({ text }) => text);
  return { docstring: (isDocstring(parts[0]) && texts.shift()) || '', statements: texts };
}

/** Without the `elif` and `else` that follow, the first of which is the `alternative` field. */
function guarded(node: SyntaxNode): Guarded {
  const next = node.type === 'elif_clause' ? node.nextNamedSibling : node.childForFieldName('alternative');
  return { ...ifElse(node), whenFalse: next };
}

function isTrivial(fn: SyntaxNode): boolean {
  const { statements } = bodyOf(fn);
  const isAbstract = statements.length === 1 && /^raise NotImplementedError\b/.test(statements[0] ?? '');
  const name = fieldText(fn, 'name');
  const decides = statements.some((text) => text.startsWith('if '));
  const describes = (name === '__repr__' && !decides) || (name === '__str__' && statements.length === 1);
  return isAbstract || describes || onlyMovesValues(statements);
}

/** A warning under a condition, or a note on one parameter, deprecates only one use of the function. */
function isDeprecated(fn: SyntaxNode): boolean {
  return lineageOf(fn).some((node) => {
    if (node.type === 'decorated_definition') {
      return partsOf(node).some(({ type, text }) => type === 'decorator' && /^@[\w.]*\bdeprecated\b/.test(text));
    }
    if (node.type !== 'function_definition') return false;
    const { docstring, statements } = bodyOf(node);
    const warns = statements.some((text) => /^(warnings\.)?warn\([^]*Deprecat/.test(text));
    return warns || /^\W*deprecated\b/i.test(docstring);
  });
}

export const traits: TraitRules = {
  errorPaths: { raise_statement: itself, except_clause: itself, except_group_clause: itself },
  guards: { if_statement: guarded, elif_clause: guarded },
  isTrivial,
  isDeprecated,
  isPolyfill: (fn) => /^except\W+(ImportError|ModuleNotFoundError)\b/.test(fn.closest('except_clause')?.text ?? ''),
  calls,
  fileCondition: (_, text) => /^assert (sys\.platform.*)/m.exec(text)?.[1],
};
