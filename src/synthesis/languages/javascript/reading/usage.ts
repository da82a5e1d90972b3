// Where no type is written, what a function does with a parameter says what it takes.
import { argumentsOf, parameterListOf, stringValue } from '../../../../languages/javascript/expressions.ts';
import { CLASSES, FUNCTIONS } from '../../../../languages/javascript/nodes.ts';
import type { SyntaxNode } from '../../../../languages/parse.ts';
import type { FoundFunction } from '../../../../languages/syntax/functions.ts';
import { ancestorsOf, fieldText, partsOf } from '../../../../languages/syntax/reading.ts';
import { kindByName } from '../../../inputs/vocabulary.ts';
import { ABSENT, type Clue, combined, listOf, NUMBER, STRING, weak, withField } from '../../../model/clues.ts';
import { ANY, type Shape, type Slot, unionOf } from '../../../model/shapes.ts';
import { BUILT_IN_SHAPES, untypedCallback } from './callbacks.ts';
import {
  callbackAt,
  casesOf,
  cluesOfBuiltIn,
  cluesOfOperator,
  cluesOfTest,
  cluesOfUnary,
  RECORD,
  shapesLike,
} from './operations.ts';

const MAX_DEPTH = 5;

type ImportedSlot = (name: string, index: number) => Slot | undefined;

export class UsageReader {
  private readonly functions: FoundFunction[];
  private readonly importedSlot: ImportedSlot;

  constructor(functions: FoundFunction[], importedSlot: ImportedSlot) {
    this.functions = functions;
    this.importedSlot = importedSlot;
  }

  /** `binding` is a parameter or a variable: a name, or a pattern that takes the value apart. */
  slotOf(binding: SyntaxNode): Slot {
    const name = binding.type.endsWith('pattern') && !binding.type.startsWith('shorthand') ? 'options' : binding.text;
    return combined(name, this.cluesOfBinding(binding, 0));
  }

  private cluesOfBinding(binding: SyntaxNode | null | undefined, depth: number): Clue[] {
    if (!binding || depth > MAX_DEPTH) return [];
    if (binding.type.endsWith('_parameter')) return this.cluesOfBinding(binding.childForFieldName('pattern'), depth);
    if (/^(array|object|\w*assignment)_pattern$/.test(binding.type)) return this.cluesOfPattern(binding, depth);
    return usesOf(binding).flatMap((use) => this.cluesAt(use, binding.text, depth));
  }

  private cluesOfPattern(pattern: SyntaxNode, depth: number): Clue[] {
    const shapeOfPart = (part: SyntaxNode): Shape => combined(part.text, this.cluesOfBinding(part, depth + 1)).shape;
    if (pattern.type === 'array_pattern') return [{ kind: 'tuple', items: partsOf(pattern).map(shapeOfPart) }];
    if (pattern.type === 'object_pattern') {
      const parts = partsOf(pattern).filter(({ type }) => type !== 'rest_pattern');
      return parts.map((part) =>
        withField(
          fieldText(part, 'key') ?? fieldText(part, 'left') ?? part.text,
          shapeOfPart(part.childForFieldName('value') ?? part),
        ),
      );
    }
    return [
      ABSENT,
      ...shapesLike(pattern.childForFieldName('right')),
      ...this.cluesOfBinding(pattern.childForFieldName('left'), depth),
    ];
  }

  private cluesAt(use: SyntaxNode, name: string, depth: number): Clue[] {
    const holder = use.parent;
    if (!holder || depth > MAX_DEPTH) return [];
    const is = (field: string): boolean => holder.childForFieldName(field) === use;
    const condition = (): Clue[] =>
      is('condition') ? [ABSENT, ...(kindByName(name) ? [] : [weak({ kind: 'boolean' })])] : [];
    const operand = (): Clue[] => this.operand(holder, is('left'), name, depth);
    const byHolder: Record<string, () => Clue[]> = {
      parenthesized_expression: () => this.cluesAt(holder, name, depth),
      member_expression: () =>
        is('object') ? this.member(holder, fieldText(holder, 'property') ?? '', name, depth) : [],
      subscript_expression: () =>
        is('object') ? this.indexed(holder, name, depth) : [weak(unionOf([NUMBER, STRING]))],
      binary_expression: operand,
      augmented_assignment_expression: operand,
      update_expression: () => [NUMBER],
      unary_expression: () => cluesOfUnary(holder, name),
      if_statement: condition,
      ternary_expression: condition,
      switch_statement: () =>
        casesOf(holder).flatMap(({ type }) => (type === 'string' || type === 'number' ? [{ kind: type }] : [])),
      call_expression: () => (is('function') ? [callbackAt(holder, name)] : []),
      arguments: () => this.argument(holder, partsOf(holder).indexOf(use), depth),
      for_in_statement: () => (is('right') ? [this.iterated(holder, name, depth)] : []),
      variable_declarator: () => (is('value') ? this.cluesOfBinding(holder.childForFieldName('name'), depth + 1) : []),
      assignment_expression: () => (is('right') ? this.stored(holder, depth) : []),
      spread_element: () => [holder.parent?.type === 'object' ? RECORD : listOf(ANY)],
      template_substitution: () => [weak({ kind: kindByName(name) ?? 'string' })],
    };
    return byHolder[holder.type]?.() ?? [];
  }

  private indexed(access: SyntaxNode, name: string, depth: number): Clue[] {
    const index = access.childForFieldName('index');
    if (index?.type === 'string') return this.member(access, stringValue(index), name, depth);
    const item = combined(name, this.cluesAt(access, name, depth + 1)).shape;
    if (/key|name|prop/i.test(index?.text ?? '')) return [{ kind: 'record', fields: [], rest: item }];
    return [listOf(item), ...(kindByName(name) === 'string' ? [STRING] : [])];
  }

  private iterated(loop: SyntaxNode, name: string, depth: number): Clue {
    if (fieldText(loop, 'operator') === 'in') return RECORD;
    return listOf(combined(name, this.cluesOfBinding(loop.childForFieldName('left'), depth + 1)).shape);
  }

  /** A value that is kept in a field or an outer variable is called for what that is used for. */
  private stored(assignment: SyntaxNode, depth: number): Clue[] {
    const place = assignment.childForFieldName('left');
    if (!place || depth > 0 || !/^(this\.)?[#\w$]+$/.test(place.text)) return [];
    const owner = assignment.closest(CLASSES) ?? ancestorsOf(assignment, FUNCTIONS)[0];
    const calls = owner?.descendantsOfType('call_expression') ?? [];
    const name = place.text.replace(/^this\.[#_]?/, '');
    return calls.filter((call) => fieldText(call, 'function') === place.text).map((call) => callbackAt(call, name));
  }

  private member(access: SyntaxNode, member: string, name: string, depth: number): Clue[] {
    const call = access.parent?.type === 'call_expression' ? access.parent : undefined;
    if (member in Object.prototype) return [];
    if (member in String.prototype && member in Array.prototype && (call || member === 'length'))
      return [weak(kindByName(name) === 'string' ? STRING : unionOf([listOf(ANY), STRING]))];
    if (call) return [this.receiverOf(call, member, name, depth)];
    return [withField(member, combined(member, this.cluesAt(access, member, depth + 1)).shape)];
  }

  /** What has such a method. */
  private receiverOf(call: SyntaxNode, method: string, name: string, depth: number): Shape {
    if (method in String.prototype) return STRING;
    if (method in Array.prototype) {
      const item = parameterListOf(argumentsOf(call)[0])[method.startsWith('reduce') ? 1 : 0];
      return listOf(combined(name, this.cluesOfBinding(item, depth + 1)).shape);
    }
    if (method in Number.prototype) return NUMBER;
    const owner = this.functions
      .find(({ symbol }) => symbol.endsWith(`.${method}`))
      ?.symbol.split('.')
      .at(-2);
    if (owner) return { kind: 'instance', type: owner };
    return method in Date.prototype
      ? (BUILT_IN_SHAPES.get('Date') as Shape)
      : withField(method, untypedCallback(method, true));
  }

  private operand(operation: SyntaxNode, isLeft: boolean, name: string, depth: number): Clue[] {
    const operator = fieldText(operation, 'operator') ?? '';
    const other = operation.childForFieldName(isLeft ? 'right' : 'left') as SyntaxNode;
    if (operator === 'in' || operator === 'instanceof') return cluesOfTest(operator, isLeft, other);
    if (!/^(\|\||\?\?|&&)/.test(operator)) return cluesOfOperator(operator, other, name);
    return [...(isLeft ? [ABSENT, ...shapesLike(other)] : []), ...this.cluesAt(operation, name, depth + 1)];
  }

  private argument(list: SyntaxNode, index: number, depth: number): Clue[] {
    const callee = list.parent?.firstNamedChild?.text.replace(/\[['"](\w+)['"]\]/g, '.$1') ?? '';
    const builtIn = cluesOfBuiltIn(callee, index);
    if (builtIn) return [builtIn];
    const called = this.functions.find(({ symbol }) => isCalledAs(symbol, callee));
    if (called)
      return called.node.contains(list) ? [] : this.cluesOfBinding(parameterListOf(called.node)[index], depth + 1);
    const slot = this.importedSlot(callee, index);
    return slot && slot.shape.kind !== 'any' ? [slot.shape] : [];
  }
}

/** Not those in an inner function that has a parameter or variable of the same name. */
function usesOf(binding: SyntaxNode): SyntaxNode[] {
  const owner = binding.closest(FUNCTIONS);
  const namesakes =
    owner?.descendantsOfType('identifier').filter((node) => node !== binding && node.text === binding.text) ?? [];
  const shadows = namesakes
    .filter(isDeclaration)
    .map((node) => node.closest(FUNCTIONS))
    .filter((fn) => fn !== owner);
  return namesakes.filter((use) => !shadows.some((fn) => fn?.contains(use)));
}

const isDeclaration = (name: SyntaxNode): boolean =>
  /^(formal_parameters|required_parameter|optional_parameter|variable_declarator|arrow_function)$/.test(
    name.parent?.type ?? '',
  ) && ['value', 'body'].every((field) => name.parent?.childForFieldName(field) !== name);

function isCalledAs(symbol: string, callee: string): boolean {
  if (callee.startsWith('this.')) return symbol.endsWith(callee.slice('this'.length));
  return symbol === callee || symbol.endsWith(`.${callee}`) || symbol === `${callee}.constructor`;
}
