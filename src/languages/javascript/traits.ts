import type { SyntaxNode } from '../syntax/node.ts';
import { fieldText, partsOf } from '../syntax/reading.ts';
import { type TraitRules, ifElse, itself, lineageOf, onlyMovesValues, preambleOf } from '../traits/rules.ts';
import { calls } from './calls.ts';

function errorCall(call: SyntaxNode): SyntaxNode | null {
  if (!/catch|reject|exit|error/.test(call.text)) return null;
  const callee = fieldText(call, 'function')?.slice(-40) ?? '';
  if (callee.endsWith('.catch')) return call.childForFieldName('arguments');
  return /(^|\.)reject$|^process\.exit$|^(console|this|logger)\.error$/.test(callee) ? call : null;
}

/** A function that only loads a module is a re-export. */
const LAZY_IMPORT = /\(await import\((['"])[^'"]*\1\)\)|\b(import|require)\((['"])[^'"]*\3\)/;

function isTrivial(fn: SyntaxNode): boolean {
  const body = fn.childForFieldName('body');
  const statements = body?.type === 'statement_block' ? partsOf(body) : [body ?? fn];
  if (statements.length === 1 && fieldText(fn, 'name') === 'toString') return true;
  return onlyMovesValues(statements.map(({ text }) => text.replace(LAZY_IMPORT, 'module')));
}

export const traits: TraitRules = {
  errorPaths: { throw_statement: itself, catch_clause: itself, call_expression: errorCall },
  guards: { if_statement: ifElse, ternary_expression: ifElse },
  isTrivial,
  calls,
  isDeprecated: (fn) => lineageOf(fn).some((node) => /(^|\*|\/\/)\s*@deprecated\b/im.test(preambleOf(node))),
};
