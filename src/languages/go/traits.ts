import type { SyntaxNode } from '../syntax/node.ts';
import { fieldText, partsOf } from '../syntax/reading.ts';
import { type TraitRules, ifElse, onlyMovesValues, preambleOf } from '../traits/rules.ts';

const SYSTEM_SUFFIX = /_(windows|darwin|linux|(?:free|open|net)bsd|solaris|plan9|android|ios|aix)(_\w+)?\.go$/;

function afterError(node: SyntaxNode): SyntaxNode | null {
  return /[eE]rr\w* != nil/.test(fieldText(node, 'condition') ?? '') ? node.childForFieldName('consequence') : null;
}

function fileCondition(path: string, text: string): string | undefined {
  const constraint = /^\/\/go:build (.*)/m.exec(text)?.[1] ?? SYSTEM_SUFFIX.exec(path)?.[1];
  return constraint && `go:build(${constraint})`;
}

export const traits: TraitRules = {
  errorPaths: {
    if_statement: afterError,
    call_expression: (call) => /^(panic|errors\.New|fmt\.Errorf)$/.test(fieldText(call, 'function') ?? '') && call,
  },
  guards: { if_statement: ifElse },
  isTrivial: (fn) => onlyMovesValues(partsOf(fn.childForFieldName('body')).map(({ text }) => text)),
  isDeprecated: (fn) => /^\/\/ Deprecated:/m.test(preambleOf(fn)),
  fileCondition,
};
