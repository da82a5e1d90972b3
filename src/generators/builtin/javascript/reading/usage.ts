// Where no type is written, what a function does with a parameter says what it takes.
import { argumentsOf, stringValue, unwrap } from '../../../../languages/javascript/expressions.ts';
import type { SyntaxNode } from '../../../../languages/parse.ts';
import type { FoundFunction } from '../../../../languages/syntax/functions.ts';
import { fieldText, partsOf } from '../../../../languages/syntax/reading.ts';
import { kindByName } from '../../inputs/vocabulary.ts';
import { ABSENT, type Clue, combined, listOf, NUMBER, STRING, weak, withField } from '../../model/clues.ts';
import { ANY, type Shape, shapeOf, type Slot, unionOf } from '../../model/shapes.ts';
import { BUILT_IN_SHAPES, untypedCallback } from './callbacks.ts';
import { literalOf } from './literals.ts';
import { FUNCTIONS } from './node-types.ts';

const MAX_DEPTH = 5;
const TYPES: Record<string, Clue> = {
  number: NUMBER,
  string: STRING,
  boolean: { kind: 'boolean' },
  undefined: ABSENT,
  object: { kind: 'record', fields: [], rest: ANY },
};

export class UsageReader {
  private readonly functions: FoundFunction[];

  constructor(functions: FoundFunction[]) {
    this.functions = functions;
  }

  /** `binding` is a parameter or a variable: a name, or a pattern that takes the value apart. */
  slotOf(binding: SyntaxNode): Slot {
    const name = binding.type.endsWith('pattern') && !binding.type.startsWith('shorthand') ? 'options' : binding.text;
    return combined(name, this.cluesOfBinding(binding, 0));
  }

  private cluesOfBinding(binding: SyntaxNode | null | undefined, depth: number): Clue[] {
    if (!binding || depth > MAX_DEPTH) return [];
    const shapeOfPart = (part: SyntaxNode | null): Shape =>
      combined(part?.text ?? '', this.cluesOfBinding(part, depth + 1)).shape;
    if (binding.type.endsWith('assignment_pattern')) {
      const fallback = literalOf(binding.childForFieldName('right'));
      return [
        ABSENT,
        ...(fallback ? [shapeOf(fallback)] : []),
        ...this.cluesOfBinding(binding.childForFieldName('left'), depth),
      ];
    }
    if (binding.type === 'array_pattern') return [{ kind: 'tuple', items: partsOf(binding).map(shapeOfPart) }];
    if (binding.type === 'object_pattern') {
      const parts = partsOf(binding).filter(({ type }) => type !== 'rest_pattern');
      return parts.map((part) =>
        withField(
          fieldText(part, 'key') ?? fieldText(part, 'left') ?? part.text,
          shapeOfPart(part.childForFieldName('value') ?? part),
        ),
      );
    }
    const uses = binding.closest(FUNCTIONS)?.descendantsOfType('identifier') ?? [];
    return uses
      .filter((use) => use !== binding && use.text === binding.text)
      .flatMap((use) => this.cluesAt(use, binding.text, depth));
  }

  private cluesAt(use: SyntaxNode, name: string, depth: number): Clue[] {
    const holder = use.parent;
    if (!holder || depth > MAX_DEPTH) return [];
    const is = (field: string): boolean => holder.childForFieldName(field) === use;
    switch (holder.type) {
      case 'parenthesized_expression':
        return this.cluesAt(holder, name, depth);
      case 'member_expression':
        return is('object') ? this.member(holder, fieldText(holder, 'property') ?? '', name, depth) : [];
      case 'subscript_expression': {
        const index = holder.childForFieldName('index');
        if (!is('object')) return [weak(unionOf([NUMBER, STRING]))];
        if (index?.type === 'string') return this.member(holder, stringValue(index), name, depth);
        const item = combined(name, this.cluesAt(holder, name, depth + 1)).shape;
        return /key|name|prop/i.test(index?.text ?? '')
          ? [{ kind: 'record', fields: [], rest: item }]
          : [listOf(item), ...(kindByName(name) === 'string' ? [STRING] : [])];
      }
      case 'binary_expression':
      case 'augmented_assignment_expression':
        return this.operand(holder, is('left'), name, depth);
      case 'update_expression':
        return [NUMBER];
      case 'unary_expression':
        return fieldText(holder, 'operator') === 'typeof'
          ? typesNamedBy(holder, name)
          : holder.text.startsWith('!')
            ? [ABSENT]
            : [NUMBER];
      case 'if_statement':
      case 'ternary_expression':
        return is('condition') ? [ABSENT, ...(kindByName(name) ? [] : [weak({ kind: 'boolean' })])] : [];
      case 'switch_statement':
        return casesOf(holder).flatMap((value) =>
          value.type === 'string' ? [STRING] : value.type === 'number' ? [NUMBER] : [],
        );
      case 'call_expression':
        return is('function') ? [untypedCallback(name)] : [];
      case 'arguments':
        return this.argument(holder, partsOf(holder).indexOf(use), depth);
      case 'for_in_statement':
        if (!is('right')) return [];
        return fieldText(holder, 'operator') === 'in'
          ? [TYPES.object as Clue]
          : [listOf(combined(name, this.cluesOfBinding(holder.childForFieldName('left'), depth + 1)).shape)];
      case 'variable_declarator':
        return is('value') ? this.cluesOfBinding(holder.childForFieldName('name'), depth + 1) : [];
      case 'spread_element':
        return [holder.parent?.type === 'object' ? (TYPES.object as Clue) : listOf(ANY)];
      default:
        return holder.type === 'template_substitution' ? [weak({ kind: kindByName(name) ?? 'string' })] : [];
    }
  }

  private member(access: SyntaxNode, member: string, name: string, depth: number): Clue[] {
    const call = access.parent?.type === 'call_expression' ? access.parent : undefined;
    const [ofText, ofList] = [member in String.prototype, member in Array.prototype];
    if (member in Object.prototype) return [];
    if (ofText && ofList && (call || member === 'length'))
      return [weak(kindByName(name) === 'string' ? STRING : unionOf([listOf(ANY), STRING]))];
    if (!call) return [withField(member, combined(member, this.cluesAt(access, member, depth + 1)).shape)];
    if (ofText) return [STRING];
    if (ofList)
      return [
        listOf(
          combined(
            name,
            this.cluesOfBinding(parametersOf(argumentsOf(call)[0])[member.startsWith('reduce') ? 1 : 0], depth + 1),
          ).shape,
        ),
      ];
    if (member in Number.prototype) return [NUMBER];
    const owner = this.functions
      .find(({ symbol }) => symbol.endsWith(`.${member}`))
      ?.symbol.split('.')
      .at(-2);
    if (owner) return [{ kind: 'instance', type: owner }];
    return [
      member in Date.prototype
        ? (BUILT_IN_SHAPES.get('Date') as Shape)
        : withField(member, untypedCallback(member, true)),
    ];
  }

  private operand(operation: SyntaxNode, isLeft: boolean, name: string, depth: number): Clue[] {
    const operator = fieldText(operation, 'operator') ?? '';
    const other = operation.childForFieldName(isLeft ? 'right' : 'left') as SyntaxNode;
    const value = literalOf(other);
    const alike = value && value.kind !== 'null' && value.kind !== 'undefined' ? [shapeOf(value)] : [];
    if (operator === 'in')
      return isLeft ? [STRING] : other.type === 'string' ? [withField(stringValue(other), ANY)] : [];
    if (operator === 'instanceof')
      return isLeft
        ? [
            other.text === 'Array'
              ? listOf(ANY)
              : (BUILT_IN_SHAPES.get(other.text) ?? { kind: 'instance', type: other.text }),
          ]
        : [];
    if (/^[=!]=/.test(operator)) return value && alike.length === 0 ? [ABSENT] : alike;
    if (/^(\|\||\?\?|&&)/.test(operator))
      return [...(isLeft ? [ABSENT, ...alike] : []), ...this.cluesAt(operation, name, depth + 1)];
    if (operator.startsWith('+'))
      return [weak(value?.kind === 'string' ? STRING : { kind: kindByName(name) ?? 'number' })];
    return value?.kind === 'string' ? [STRING] : [NUMBER];
  }

  private argument(list: SyntaxNode, index: number, depth: number): Clue[] {
    const callee = list.parent?.firstNamedChild?.text.replace(/\[['"](\w+)['"]\]/g, '.$1') ?? '';
    if (/^Math\.|^Number\.is/.test(callee)) return [NUMBER];
    if (/^(isNaN|isFinite|Number)$/.test(callee)) return [weak(NUMBER)];
    if (/\.(test|exec|startsWith|endsWith|split)$|^(parseInt|parseFloat|JSON\.parse|(en|de)codeURI\w*)$/.test(callee))
      return index === 0 ? [STRING] : [NUMBER];
    if (/\.(slice|substring|substr|repeat|toFixed|charAt)$|^Array$/.test(callee)) return [NUMBER];
    if (callee === 'Array.isArray') return [listOf(ANY)];
    if (/^Object\.(keys|values|entries|assign)$/.test(callee)) return [TYPES.object as Clue];
    const local = callee.startsWith('this.') ? callee.slice(4) : undefined;
    const called = this.functions.find(({ symbol }) =>
      local
        ? symbol.endsWith(local)
        : symbol === callee || symbol.endsWith(`.${callee}`) || symbol === `${callee}.constructor`,
    );
    return called?.node.contains(list) ? [] : this.cluesOfBinding(parametersOf(called?.node)[index], depth + 1);
  }
}

export function parametersOf(fn: SyntaxNode | undefined): SyntaxNode[] {
  const single = fn?.childForFieldName('parameter');
  return single ? [single] : partsOf(fn?.childForFieldName('parameters'));
}

const casesOf = (statement: SyntaxNode): SyntaxNode[] =>
  partsOf(statement.childForFieldName('body')).flatMap((part) => part.childForFieldName('value') ?? []);

function typesNamedBy(test: SyntaxNode, name: string): Clue[] {
  const statement = test.parent?.parent;
  const names = statement?.type === 'switch_statement' ? casesOf(statement) : partsOf(test.parent).map(unwrap);
  return names
    .map(stringValue)
    .flatMap((type) =>
      type === 'function' ? untypedCallback(name) : Object.hasOwn(TYPES, type) ? (TYPES[type] as Clue) : [],
    );
}
