import { type Lowering, namesIn, routine } from '../../assertions/lowering.ts';
import {
  type PatternName,
  block,
  bound,
  declare,
  exit,
  imported,
  type IrTerm,
  under,
  WILDCARD,
  methodName,
} from '../../assertions/terms.ts';
import type { SyntaxNode } from '../../syntax/node.ts';
import { declaredName, partsOf } from '../../syntax/reading.ts';
import { declaredModule, usedPaths } from '../imports.ts';
import { withExpectedPanic } from './attributes.ts';

/** A name with small letters is a variable. Others are variants and constants. */
export function bindingsOf(pattern: SyntaxNode | null | undefined): PatternName[] {
  return namesIn(pattern).filter(({ name }) => !/^\p{Lu}/u.test(name));
}

export function parametersOf(callable: SyntaxNode): PatternName[] {
  const all = partsOf(callable.childForFieldName('parameters')).filter(({ type }) => type !== 'attribute_item');
  const others = all.filter(({ type }) => type !== 'self_parameter');
  return [
    ...(others.length < all.length ? under('this', bound('self')) : []),
    ...others.flatMap((parameter, at) => under(at, bindingsOf(parameter.childForFieldName('pattern') ?? parameter))),
  ];
}

export function lowerFunction({ field }: Lowering, node: SyntaxNode): IrTerm {
  const body = withExpectedPanic(node, exit('return', field(node, 'body')));
  const name = declaredName(node) ?? '';
  const isMethod = /^(impl|trait)_item$/.test(node.parent?.parent?.type ?? '');
  return declare(isMethod ? methodName(name) : name, routine(node, body, parametersOf(node)));
}

export function lowerModule(node: SyntaxNode, items: (body: SyntaxNode) => IrTerm): IrTerm {
  const body = node.childForFieldName('body');
  const value: IrTerm = body
    ? { is: 'class', bases: [], body: routine(body, items(body)) }
    : imported(declaredModule(node)[0] ?? '');
  return declare(declaredName(node) ?? '', value);
}

export function importOf(specifier: string): IrTerm {
  const at = specifier.lastIndexOf('::');
  return imported(specifier, at < 0 ? undefined : { from: specifier.slice(0, at), name: specifier.slice(at + 2) });
}

export function lowerUse(node: SyntaxNode): IrTerm {
  const { text } = node;
  return block(
    usedPaths(node).flatMap((specifier) => {
      const name = specifier.split('::').at(-1) ?? '';
      // What this file declares is in scope already.
      if (/^self(::\w+)?$/.test(specifier)) return [];
      if (new RegExp(`\\b${name}\\s*::\\s*\\*`).test(text)) return declare(WILDCARD, imported(specifier));
      return declare(new RegExp(`\\b${name}\\s+as\\s+(\\w+)`).exec(text)?.[1] ?? name, importOf(specifier));
    }),
  );
}
