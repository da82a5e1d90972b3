import type { SyntaxNode } from '../syntax/node.ts';
import { fieldText, partsOf } from '../syntax/reading.ts';
import { type TraitRules, ifElse, itself, lineageOf, onlyMovesValues } from '../traits/rules.ts';

function isTrivial(fn: SyntaxNode): boolean {
  const body = fn.childForFieldName('body');
  return onlyMovesValues((body?.type.endsWith('block') ? partsOf(body) : [body ?? fn]).map(({ text }) => text));
}

function isMarkedDeprecated(definition: SyntaxNode): boolean {
  return definition.namedChildren.some(({ type, text }) => type === 'annotation' && /^@deprecated\b/i.test(text));
}

export const traits: TraitRules = {
  errorPaths: {
    throw_expression: itself,
    catch_clause: itself,
    call_expression: (call) =>
      /^(Left|Failure|sys\.error|Future\.failed)$/.test(fieldText(call, 'function') ?? '') && call,
  },
  guards: { if_expression: ifElse },
  isTrivial,
  isDeprecated: (fn) => lineageOf(fn).some((node) => node.type.endsWith('_definition') && isMarkedDeprecated(node)),
};
