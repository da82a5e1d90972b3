// What the language's own operators and functions say of the values that they are given.
import { argumentsOf, stringValue, unwrap } from '../../../../languages/javascript/expressions.ts';
import { FUNCTIONS } from '../../../../languages/javascript/nodes.ts';
import type { SyntaxNode } from '../../../../languages/parse.ts';
import { fieldText, partsOf } from '../../../../languages/syntax/reading.ts';
import { kindByName } from '../../../inputs/vocabulary.ts';
import { ABSENT, type Clue, listOf, NUMBER, STRING, weak, withField } from '../../../model/clues.ts';
import { ANY, type Shape, shapeOf } from '../../../model/shapes.ts';
import { isAbsent } from '../../../model/values.ts';
import { answeringCallback, BUILT_IN_SHAPES, untypedCallback } from './callbacks.ts';
import { literalOf } from './notation.ts';

export const RECORD: Shape = { kind: 'record', fields: [], rest: ANY };
const TYPES: Record<string, Clue> = {
  number: NUMBER,
  string: STRING,
  boolean: { kind: 'boolean' },
  undefined: ABSENT,
  object: RECORD,
};
/** What the first argument is, and what the others are if that differs. */
const BUILT_IN_CALLS: [callee: RegExp, first: Clue, others?: Clue][] = [
  [/^Math\.|^Number\.is|\.(slice|substring|substr|repeat|toFixed|charAt)$|^Array$/, NUMBER],
  [/^(isNaN|isFinite|Number)$/, weak(NUMBER)],
  [/\.(test|exec|startsWith|endsWith|split)$|^(parseInt|parseFloat|JSON\.parse|(en|de)codeURI\w*)$/, STRING, NUMBER],
  [/^Array\.isArray$/, listOf(ANY)],
  [/^Object\.(keys|values|entries|assign)$/, RECORD],
];

export function cluesOfBuiltIn(callee: string, index: number): Clue | undefined {
  const [, first, others = first] = BUILT_IN_CALLS.find(([names]) => names.test(callee)) ?? [];
  return index === 0 ? first : others;
}

/** The shape of a literal other than null or undefined, if it is one. */
export function shapesLike(node: SyntaxNode | null): Shape[] {
  const value = literalOf(node);
  return value && !isAbsent(value) ? [shapeOf(value)] : [];
}

/** For equality, order and arithmetic. `other` is the other operand. */
export function cluesOfOperator(operator: string, other: SyntaxNode, name: string): Clue[] {
  const kind = literalOf(other)?.kind;
  if (/^[=!]=/.test(operator)) return kind === 'null' || kind === 'undefined' ? [ABSENT] : shapesLike(other);
  if (operator.startsWith('+')) return [weak(kind === 'string' ? STRING : { kind: kindByName(name) ?? 'number' })];
  return [kind === 'string' ? STRING : NUMBER];
}

export const casesOf = (statement: SyntaxNode): SyntaxNode[] =>
  partsOf(statement.childForFieldName('body')).flatMap((part) => part.childForFieldName('value') ?? []);

export function cluesOfTest(operator: 'in' | 'instanceof', isLeft: boolean, other: SyntaxNode): Clue[] {
  if (!isLeft) return operator === 'in' && other.type === 'string' ? [withField(stringValue(other), ANY)] : [];
  if (operator === 'in') return [STRING];
  return [
    other.text === 'Array' ? listOf(ANY) : (BUILT_IN_SHAPES.get(other.text) ?? { kind: 'instance', type: other.text }),
  ];
}

export function cluesOfUnary(operation: SyntaxNode, name: string): Clue[] {
  const operator = fieldText(operation, 'operator');
  if (operator === 'typeof') return typesNamedBy(operation, name);
  if (operator !== '!') return [NUMBER];
  return fieldText(operation.parent, 'operator') === '!' ? [ABSENT, weak({ kind: 'boolean' })] : [ABSENT];
}

/** A function that is handed a callback of its own is expected to call it. */
export function callbackAt(call: SyntaxNode, name: string): Shape {
  const args = argumentsOf(call);
  const last = args.at(-1);
  const getsCallback = last && (FUNCTIONS.includes(last.type) || /^(cb|callback|done|next)$/.test(last.text));
  return getsCallback ? answeringCallback(args.length - 1) : untypedCallback(name);
}

function typesNamedBy(test: SyntaxNode, name: string): Clue[] {
  const statement = test.parent?.parent;
  const names = statement?.type === 'switch_statement' ? casesOf(statement) : partsOf(test.parent).map(unwrap);
  return names
    .map(stringValue)
    .flatMap((type) =>
      type === 'function' ? untypedCallback(name) : Object.hasOwn(TYPES, type) ? (TYPES[type] as Clue) : [],
    );
}
