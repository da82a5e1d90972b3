import type { SyntaxNode } from '../syntax/node.ts';
import { partsOf } from '../syntax/reading.ts';
import {
  type IrTerm,
  type Loop,
  type PatternName,
  type Routine,
  assignment,
  block,
  bound,
  branch,
  literal,
  member,
  named,
  operation,
  unknown,
} from './terms.ts';

export type Rules = Record<string, (node: SyntaxNode) => IrTerm>;

export interface Lowering {
  lower(node: SyntaxNode | null | undefined): IrTerm;
  field(node: SyntaxNode, name: string): IrTerm;
  parts(node: SyntaxNode | null | undefined): IrTerm[];
  /** For a loop whose `body` field holds its body. */
  loop(node: SyntaxNode, over: IrTerm, bindings?: PatternName[]): Loop;
  /** For a language in which a file is one block. */
  file(file: { root: SyntaxNode }): Routine;
  /** The rules that most grammars need under some node type. */
  common: Record<
    'name' | 'number' | 'truth' | 'block' | 'inner' | 'nothing' | 'binary' | 'branch',
    (node: SyntaxNode) => IrTerm
  >;
}

const SPELLINGS: Record<string, string> = { '===': '==', '!==': '!=', and: '&&', or: '||', '??': '||' };

/** A node with no rule is an unknown value, and what is inside it still runs. */
export function createLowering(rules: () => Rules): Lowering {
  let table: Rules | undefined;
  const lower: Lowering['lower'] = (node) => {
    if (!node) return literal(null);
    return (table ??= rules())[node.type]?.(node) ?? unknown(...parts(node));
  };
  const parts: Lowering['parts'] = (node) => partsOf(node).map(lower);
  const field: Lowering['field'] = (node, name) => lower(node.childForFieldName(name));
  const common: Lowering['common'] = {
    name: (node) => named(node.text),
    number: (node) => numberFrom(node.text),
    block: (node) => block(parts(node)),
    inner: (node) => lower(partsOf(node)[0]),
    nothing: () => block([]),
    truth: (node) => literal(/^t/i.test(node.text)),
    branch(node) {
      const otherwise = node.childForFieldName('alternative');
      return branch(field(node, 'condition'), field(node, 'consequence'), otherwise ? lower(otherwise) : undefined);
    },
    binary(node) {
      const operator = node.childForFieldName('operator')?.text ?? '';
      return operation(SPELLINGS[operator] ?? operator, field(node, 'left'), field(node, 'right'));
    },
  };
  const loop: Lowering['loop'] = (node, over, bindings = []) => ({
    is: 'loop',
    over,
    bindings,
    body: field(node, 'body'),
  });
  return { lower, field, parts, loop, common, file: ({ root }) => routine(root, common.block(root)) };
}

function numberFrom(text: string): IrTerm {
  const digits = text.replaceAll('_', '');
  return literal(Number.isNaN(Number(digits)) ? parseFloat(digits) : Number(digits));
}

export function routine(node: SyntaxNode, body: IrTerm, parameters: PatternName[] = []): Routine {
  return { is: 'function', start: node.startIndex, parameters, body };
}

/** For a pattern whose shape does not matter: each name in it is some part of the value. */
export function namesIn(pattern: SyntaxNode | null | undefined): PatternName[] {
  if (pattern?.type === 'identifier') return [{ name: pattern.text, path: [] }];
  return (pattern?.descendantsOfType('identifier') ?? []).map(({ text }) => ({ name: text, path: ['[]'] }));
}

/** `!x`, `-1` and their like. */
export function prefixed(operator: string, operand: IrTerm): IrTerm {
  return operator === '-' && operand.is === 'literal' ? literal(-Number(operand.value)) : operation(operator, operand);
}

/** A constant index is a member. Any other gives some element. */
export function indexed(object: IrTerm, index: IrTerm): IrTerm {
  return index.is === 'literal' ? member(object, String(index.value)) : operation('[]', member(object, '[]'), index);
}

/** A change to a variable that was declared elsewhere, or to a part of some object. */
export function assigned(target: IrTerm, value: IrTerm): IrTerm {
  return target.is === 'name' ? assignment(bound(target.name), value) : { is: 'store', target, value };
}

export function sameRule(types: string, rule: Rules[string]): Rules {
  return Object.fromEntries(types.split(' ').map((type) => [type, rule]));
}
