// Changes to one operator, name or literal.
import type { SyntaxNode } from '../syntax/node.ts';
import { change } from './changes.ts';
import type { Change, MutationKind } from './rules.ts';

/** What each word may become. */
type Swaps = Readonly<Record<string, string>>;

const BOUNDARIES: Swaps = { '<': '<=', '<=': '<', '>': '>=', '>=': '>' };

const OPERATORS: Swaps = {
  ...bothWays('== !=', '&& ||', '+ -', '* /', '+= -=', '*= /=', '++ --', '<< >>', '& |', '&= |='),
  '<': '>=',
  '<=': '>',
  '>': '<=',
  '>=': '<',
  '%': '*',
  '^': '&',
};

/** `bothWays('min max')` turns each into the other. */
export function bothWays(...pairs: string[]): Swaps {
  const words = pairs.map((pair) => pair.split(' '));
  return Object.fromEntries([...words, ...words.map((pair) => pair.toReversed())]) as Swaps;
}

export function swapped(kind: MutationKind, word: SyntaxNode | null | undefined, swaps: Swaps): Change[] {
  return word && Object.hasOwn(swaps, word.text) ? change(kind, word, swaps[word.text] as string) : [];
}

/** The changes to an operator's token. `own` holds the language's further operators. */
export function otherOperator(token: SyntaxNode | null | undefined, own: Swaps = {}): Change[] {
  const operands = token?.parent;
  if (!token || !operands) return [];
  // Text has no minus, and no compiler divides by a written zero.
  if (/^(\+=?|[%*])$/.test(token.text) && joinsText(operands)) return [];
  if (token.text.startsWith('*') && /^0(\.0*)?$/.test(operands.lastNamedChild?.text ?? '')) return [];
  return [...swapped('boundary', token, BOUNDARIES), ...swapped('operator', token, { ...OPERATORS, ...own })];
}

function joinsText(node: SyntaxNode): boolean {
  return node.namedChildren.some(
    (operand) => /string/.test(operand.type) || (/binary|infix/.test(operand.type) && joinsText(operand)),
  );
}

/** `!x` and `-x` become `x`. */
export function withoutSign(node: SyntaxNode): Change[] {
  const operand = node.lastNamedChild;
  return operand && /^(!|-|not)$/.test(node.firstChild?.text ?? '') ? change('operator', node, operand.text) : [];
}

export function flipped(node: SyntaxNode): Change[] {
  return swapped('literal', node, bothWays('true false', 'True False'));
}

/** A decimal number grows by one and keeps its suffix. The largest value of a small type shrinks. */
export function nextNumber(node: SyntaxNode): Change[] {
  const [, whole, rest] =
    /^(0|[1-9][\d_]{0,14})((?:\.\d*)?(?:_?[iuf]\d+|_?[iu]size|[nLlFfDd])?)$/.exec(node.text) ?? [];
  if (whole === undefined) return [];
  const value = Number(whole.replaceAll('_', ''));
  return change(
    'literal',
    node,
    `${value > 100 && Number.isInteger(Math.log2(value + 1)) ? value - 1 : value + 1}${rest}`,
  );
}

/** A string loses its words. What `placeholder` matches stays, so that a format still fits its arguments. */
export function otherText(node: SyntaxNode, placeholder?: RegExp): Change[] {
  const [, opening, , content, closing] =
    /^(\w*(#*)(?:"""|'''|["'`]))(.*?)((?:"""|'''|["'`])\2)$/s.exec(node.text) ?? [];
  if (content === undefined) return [];
  const kept = (placeholder && content.match(placeholder)?.join('')) ?? '';
  return change('literal', node, `${opening}${kept === content ? `changed${kept}` : kept}${closing}`);
}
