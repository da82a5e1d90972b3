// Which functions inside another are handed out, so that a test can call them by themselves.
import type { SyntaxNode } from '../syntax/node.ts';
import { declaredName, fieldText } from '../syntax/reading.ts';
import { WRAPPERS } from './expressions.ts';

const HOLDERS = ['shorthand_property_identifier', 'pair', 'assignment_expression', 'array'];

export function exposureIn(outer: SyntaxNode): (inner: SyntaxNode, name: string) => boolean {
  if (isModuleWrapper(outer)) return () => true;
  const names = new Set(outer.descendantsOfType(HOLDERS).filter(isKept).flatMap(namesHeldBy));
  return (inner, name) => {
    const holder = inner.type === 'method_definition' ? inner : holderOf(inner);
    return names.has(name) || names.has(declaredName(inner) ?? '') || (holder !== null && isKept(holder));
  };
}

function holderOf(value: SyntaxNode): SyntaxNode | null {
  let holder = value.parent;
  while (holder && WRAPPERS.has(holder.type)) holder = holder.parent;
  return holder;
}

/** Options and listeners are called back while the outer function's work goes on. Other members outlive it. */
function isKept(holder: SyntaxNode): boolean {
  if (holder.type === 'assignment_expression') return /\.(?!on)[\w$]+$/.test(fieldText(holder, 'left') ?? '');
  if (holder.type === 'array') return holderOf(holder)?.type === 'return_statement';
  if (holder.parent?.type !== 'object') return false;
  let object = holder.parent;
  while (holderOf(object)?.type === 'pair') object = holderOf(object)?.parent ?? object;
  const user = holderOf(object);
  if (user?.type === 'arguments') return /^Object\./.test(fieldText(user.parent, 'function') ?? '');
  return user?.type !== 'jsx_expression';
}

function namesHeldBy(holder: SyntaxNode): string[] {
  if (holder.type === 'shorthand_property_identifier') return [holder.text];
  const values =
    holder.type === 'array'
      ? holder.namedChildren
      : [holder.childForFieldName(holder.type === 'pair' ? 'value' : 'right')];
  return values.flatMap((value) => (value?.type === 'identifier' ? [value.text] : []));
}

/** An IIFE, or the factory of a UMD or AMD module: what it declares is a module's top level. */
function isModuleWrapper(fn: SyntaxNode): boolean {
  const holder = holderOf(fn);
  if (holder?.type === 'call_expression') return true;
  if (holder?.type === 'member_expression') return /^(call|apply)$/.test(fieldText(holder, 'property') ?? '');
  const callee = holder?.type === 'arguments' ? holder.parent?.firstNamedChild : undefined;
  return callee !== undefined && callee !== null && /^(define$|\(|function\b)/.test(callee.text.slice(0, 10));
}
