import type { SyntaxNode } from '../syntax/node.ts';
import { fieldText, partsOf } from '../syntax/reading.ts';
import { type Guarded, type TraitRules, ifElse, lineageOf, onlyMovesValues, preambleOf } from '../traits/rules.ts';
import { itemAfter } from './attributes.ts';

function underAttribute(attribute: SyntaxNode): Guarded | undefined {
  const condition = /^#\[(cfg\([^]*\))\]$/.exec(attribute.text)?.[1];
  return condition ? { condition, whenTrue: itemAfter(attribute) } : undefined;
}

function isTrivial(fn: SyntaxNode): boolean {
  const body = fn.childForFieldName('body');
  const statements = body?.type === 'block' ? partsOf(body) : [body ?? fn];
  if (statements.length === 1 && fieldText(fn, 'name') === 'fmt') return true;
  return onlyMovesValues(statements.map(({ text }) => text.replace(/\.(clone|as_ref|as_str|as_deref)\(\)$/, '')));
}

export const traits: TraitRules = {
  errorPaths: {
    call_expression: (call) => fieldText(call, 'function') === 'Err' && call,
    macro_invocation: (call) => /(^|::)(panic|bail|anyhow)$/.test(fieldText(call, 'macro') ?? '') && call,
    match_arm: (arm) => /^Err\b/.test(arm.text) && arm,
  },
  guards: { if_expression: ifElse, attribute_item: underAttribute },
  isTrivial,
  isDeprecated: (fn) => lineageOf(fn).some((node) => /^#\[deprecated\b/m.test(preambleOf(node))),
  fileCondition: (_, text) => /^#!\[(cfg\(.*\))\]/m.exec(text)?.[1],
};
