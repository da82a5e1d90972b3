// Code without what no run can tell: comments, types, layout, quotes and spare brackets.
import { createHash } from 'node:crypto';
import { checkNesting, unlessPastLimit } from '../../languages/limits.ts';
import { type ParsedFile, type SyntaxNode, parseFile } from '../../languages/parse.ts';
import { isDocstring, partsOf } from '../../languages/syntax/reading.ts';
import { survey } from '../../languages/syntax/survey.ts';

export interface Shape {
  type: string;
  node: SyntaxNode;
  /** With the brackets and casts around it. */
  start: number;
  end: number;
  children: Shape[];
  parent?: Shape;
  /** Of all its leaves. */
  words: string[];
  /** Equal for code that does the same in the same words. */
  key: string;
  /** A lone statement that stands where a block could. */
  lacksBraces?: boolean;
}

const IGNORED =
  /comment$|^(type_(annotation|arguments|parameters|alias_declaration|predicate_annotation|alias_statement)|interface_declaration|ambient_declaration|function_signature|(abstract_)?method_signature|(accessibility|override)_modifier|implements_clause|type|empty_statement|line_continuation|asserts_annotation)$/;
/** They stand for their first part. */
const WRAPPER = /^((parenthesized|as|satisfies|non_null)_expression|typed_parameter)$/;
const PUNCTUATION = /^([,;:(){}[\]?]|->|let|const|var|readonly)$/;
const TEXT = /^(string|regex|(interpreted_|raw_)?string_literal)$/;
const SAME_TYPES: Record<string, string> = {
  variable_declaration: 'lexical_declaration',
  typed_default_parameter: 'default_parameter',
  optional_parameter: 'required_parameter',
  type_identifier: 'identifier',
};
const BRACED = /^(if|for|for_in|while|do)_statement$|^else_clause$/;

/** One version of a file. */
export interface Version {
  file: ParsedFile;
  /** Without the tests that some languages keep in a source file. */
  shape: Shape;
}

/** Undefined for a text that is missing or cannot be parsed. */
export async function versionOf(path: string, text: string | undefined): Promise<Version | undefined> {
  try {
    const file = text === undefined ? undefined : await parseFile(path, text);
    if (!file) return undefined;
    const { testCode } = survey(file);
    const shape = shapeOf(file.root);
    shape.children = shape.children.filter(({ node }) => !testCode.some((each) => each.contains(node)));
    return { file, shape };
  } catch (error) {
    return unlessPastLimit(error);
  }
}

/** `renames` gives some identifiers the names that they have today. */
export function shapeOf(node: SyntaxNode, renames?: Map<string, string>, depth = 0): Shape {
  checkNesting(depth);
  const { startIndex: start, endIndex: end } = node;
  const [first] = partsOf(node);
  const isPlainParameter = /^(required|optional)_parameter$/.test(node.type) && !node.childForFieldName('value');
  const inner = isPlainParameter ? node.childForFieldName('pattern') : WRAPPER.test(node.type) && first;
  if (inner) return Object.assign(shapeOf(inner, renames, depth + 1), { start, end });
  const type = SAME_TYPES[node.type] ?? node.type;
  if (
    node.children.length === 0 ||
    (TEXT.test(type) && !node.namedChildren.some((each) => each.type === 'interpolation'))
  ) {
    const word = wordOf(node, renames);
    return { type, node, start, end, children: [], words: [word], key: word };
  }
  const children = node.children
    .filter((child) => !isIgnored(child))
    .map((child) => {
      const shape = shapeOf(child, renames, depth + 1);
      return lacksBraces(child) ? { ...joined('statement_block', child, [shape]), lacksBraces: true } : shape;
    });
  return joined(type, node, children);
}

function joined(type: string, node: SyntaxNode, children: Shape[]): Shape {
  const key = createHash('sha1')
    .update([type, ...children.map((child) => child.key)].join('\0'))
    .digest('base64');
  const shape = {
    type,
    node,
    start: node.startIndex,
    end: node.endIndex,
    children,
    key,
    words: children.flatMap(({ words }) => words),
  };
  for (const child of children) child.parent = shape;
  return shape;
}

function isIgnored(node: SyntaxNode): boolean {
  if (!node.isNamed) return PUNCTUATION.test(node.type) && !(node.type === ':' && node.parent?.type === 'slice');
  if (IGNORED.test(node.type) || (isDocstring(node) && !/^['"]use /.test(node.text))) return true;
  const isOfTypes =
    /^(import|export)_(statement|specifier)$/.test(node.type) &&
    /^(import |export )?(type|interface)\s+[\w{*]/.test(node.text);
  const isOverload = node.type === 'export_statement' && node.lastNamedChild?.type === 'function_signature';
  return (
    isOfTypes ||
    isOverload ||
    (node.type === 'if_statement' &&
      /^if (\w+\.)?TYPE_CHECKING:/.test(node.text) &&
      !node.childForFieldName('alternative'))
  );
}

function lacksBraces(node: SyntaxNode): boolean {
  const { parent } = node;
  if (!parent || !BRACED.test(parent.type) || !node.type.endsWith('_statement') || node.type === 'if_statement')
    return false;
  return (
    parent.type === 'else_clause' || ['consequence', 'body'].some((field) => parent.childForFieldName(field) === node)
  );
}

function wordOf({ type, text }: SyntaxNode, renames: Map<string, string> | undefined): string {
  if (type === 'string') return text.replace(/^u?(\w*)("""|'''|["'])(.*)\2$/is, '$1"$3"').replace(/\\(['"])/g, '$1');
  return (type.endsWith('identifier') && renames?.get(text)) || text;
}

export function* descendantsOf(shape: Shape): Generator<Shape> {
  for (let pending = [shape], next; (next = pending.pop());) {
    yield next;
    pending.push(...next.children.toReversed());
  }
}

/** What a declaration declares. */
export function nameOf({ node }: Pick<Shape, 'node'>): string | undefined {
  for (let at: SyntaxNode | null | undefined = node; at;) {
    if (/import|parameter|argument/.test(at.type)) return undefined;
    const name =
      at.childForFieldName('name') ??
      (/^assignment/.test(at.type) && isTopLevel(node) ? at.childForFieldName('left') : null);
    if (name) return name.text;
    const isWrapper: boolean =
      /^(export_statement|decorated_definition|(lexical|variable)_declaration|expression_statement)$/.test(at.type);
    at = isWrapper ? partsOf(at).at(-1) : undefined;
  }
  return undefined;
}

const isTopLevel = (node: SyntaxNode): boolean => !node.parent?.parent;

/** From 0 to 1, by the words that both have. */
export function likeness({ words: one }: Shape, { words: other }: Shape): number {
  const counts = new Map<string, number>();
  for (const word of one) counts.set(word, (counts.get(word) ?? 0) + 1);
  const shared = other.filter((word) => (counts.set(word, (counts.get(word) ?? 0) - 1).get(word) ?? 0) >= 0).length;
  return (2 * shared) / (one.length + other.length || 1);
}
