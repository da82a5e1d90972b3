// How a language writes things. The readers in this folder know syntax only through this table.
import type { SyntaxNode } from '../../languages/parse.ts';
import { partsOf } from '../../languages/syntax/reading.ts';
import type { Value } from '../model/values.ts';

/** Each with its first and second part. */
export type NodeRole =
  | 'scalar'
  | 'list'
  | 'record'
  | 'pair' // key, value
  | 'function' // parameters
  | 'call' // callee, arguments
  | 'keyword' // name, value
  | 'spread' // what is spread
  | 'member' // object, name
  | 'index' // object, index
  | 'assignment' // target, value
  | 'operation' // operands
  | 'unary' // operand
  | 'wrapper'; // an expression, whose value it leaves as it is

export interface Notation {
  /** By node type, with the fields that hold the parts. Without fields, the parts are the first children. */
  roles: Record<string, [role: NodeRole, first?: string, second?: string]>;
  /** The node types of lists other than the plain one, each with its name in values. */
  containers?: Record<string, string>;
  /** A literal that has no parts. */
  scalarOf(node: SyntaxNode): Value | undefined;
  /** Any other expression that a test could copy as it is. */
  codeOf?(node: SyntaxNode): Value | undefined;
  /** The source of the regular expression that a scalar or a call makes. */
  patternOf(node: SyntaxNode): string | undefined;
  /** Whether a literal is a message, a module's name or the like, and so no input. */
  isProse(literal: SyntaxNode): boolean;
  /** The node type of a record's key that needs no quotes. */
  bareKey?: string;
  /** The name of the markup's attribute whose value this node holds. */
  attributeOf?(holder: SyntaxNode | null): string | undefined;
  /** What a parametrised test is called with: for each row, the cells by the parameter's name. */
  rowsOf?(fn: SyntaxNode): [name: string, cell: SyntaxNode][][];
  /** The methods behind reading and writing `object[index]`. */
  indexers?: [get: string, set: string];
  allowsExtraArguments?: boolean;
  /** The function with which a doc example shows a value. */
  shows: string;
}

export interface NodeParts {
  role?: NodeRole;
  first?: SyntaxNode;
  second?: SyntaxNode;
}

export function takenApart({ roles }: Notation, node: SyntaxNode | null | undefined): NodeParts {
  const [role, ...fields] = (node?.isNamed && roles[node.type]) || [];
  if (!role) return {};
  const [first, second] =
    fields.length > 0 ? fields.map((field) => node?.childForFieldName(field as string) ?? undefined) : partsOf(node);
  return { role, first, second };
}

export function nodesWith({ roles }: Notation, root: SyntaxNode, ...wanted: NodeRole[]): SyntaxNode[] {
  const types = Object.entries(roles).flatMap(([type, [role]]) => (wanted.includes(role) ? [type] : []));
  return root.descendantsOfType(types).filter(({ isNamed }) => isNamed);
}

export function unwrapped(notation: Notation, node: SyntaxNode): SyntaxNode {
  const { role, first } = takenApart(notation, node);
  return role === 'wrapper' && first ? unwrapped(notation, first) : node;
}

export const operatorOf = (node: SyntaxNode): string => node.children.find(({ isNamed }) => !isNamed)?.type ?? '';

/** A template or a generator may stand in place of the list, and is then the only one. */
export function argumentsIn(notation: Notation, call: SyntaxNode): SyntaxNode[] {
  const list = takenApart(notation, call).second;
  return !list || list.type.startsWith('argument') ? partsOf(list) : [list];
}

/** The names that a function's parameters bind, in their order. For a pattern it is the first. */
export function parameterNamesOf(notation: Notation, fn: SyntaxNode): string[] {
  const { first, second } = takenApart(notation, fn);
  return (second ? [second] : partsOf(first)).flatMap(({ text }) => /[\p{L}_$][\p{L}\d_$]*/u.exec(text) ?? []);
}

/** The rows of `roles` for node types that are alike. */
export const all = (types: string[], ...role: Notation['roles'][string]): Notation['roles'] =>
  Object.fromEntries(types.map((type) => [type, role]));
