import type { SyntaxNode } from '../syntax/node.ts';
import { declaredName, fieldText, partsOf } from '../syntax/reading.ts';
import { type TraitRules, ifElse, onlyMovesValues, preambleOf } from '../traits/rules.ts';
import { calls } from './calls.ts';

const SYSTEM_SUFFIX = /_(windows|darwin|linux|(?:free|open|net)bsd|solaris|plan9|android|ios|aix)(_\w+)?\.go$/;

function afterError(node: SyntaxNode): SyntaxNode | null {
  return /[eE]rr\w* != nil/.test(fieldText(node, 'condition') ?? '') ? node.childForFieldName('consequence') : null;
}

function fileCondition(path: string, text: string): string | undefined {
  const constraint = /^\/\/go:build (.*)/m.exec(text)?.[1] ?? SYSTEM_SUFFIX.exec(path)?.[1];
  return constraint && `go:build(${constraint})`;
}

function isTrivial(fn: SyntaxNode): boolean {
  const statements = partsOf(fn.childForFieldName('body')).map(({ text }) => text);
  const describes = fn.type === 'method_declaration' && /^(String|GoString|Error|Unwrap)$/.test(declaredName(fn) ?? '');
  return (describes && statements.length === 1) || onlyMovesValues(statements);
}

function isStartUp(fn: SyntaxNode): boolean {
  const { text } = fn;
  if (fn.type !== 'function_declaration' || /^\s*for\b|http\.ResponseWriter/m.test(text)) return false;
  if (/\b(flag\.Parse|signal\.Notify(Context)?)\(/.test(text) && /^func \w+\([^)]*\) \{/.test(text)) return true;
  return declaredName(fn) === 'main' && (text.match(/^\s*(if(?!.*err != nil)|case)\b/gm) ?? []).length <= 2;
}

export const traits: TraitRules = {
  errorPaths: {
    if_statement: afterError,
    call_expression: (call) => /^(panic|errors\.New|fmt\.Errorf)$/.test(fieldText(call, 'function') ?? '') && call,
  },
  guards: { if_statement: ifElse },
  isTrivial,
  isStartUp,
  calls,
  isDeprecated: (fn) => /^\/\/ Deprecated:/m.test(preambleOf(fn)),
  fileCondition,
};
