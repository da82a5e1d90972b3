// What stands before a declaration: its annotations and keywords.
import type { SyntaxNode } from '../syntax/node.ts';
import { fieldText, lastNameIn, partsOf } from '../syntax/reading.ts';

export interface Annotation {
  /** Without its package. */
  name: string;
  node: SyntaxNode;
}

function modifiersOf(declaration: SyntaxNode | null | undefined): SyntaxNode[] {
  const first = declaration?.firstChild;
  return first?.type === 'modifiers' ? first.children : [];
}

export function hasModifier(declaration: SyntaxNode | null | undefined, keyword: string): boolean {
  return modifiersOf(declaration).some(({ type }) => type === keyword);
}

export function annotationsOf(declaration: SyntaxNode | null | undefined): Annotation[] {
  return modifiersOf(declaration)
    .filter(({ type }) => type.endsWith('annotation'))
    .map((node) => ({ name: lastNameIn(node.childForFieldName('name')) ?? '', node }));
}

export function annotationOf(declaration: SyntaxNode | null | undefined, names: RegExp): Annotation | undefined {
  return annotationsOf(declaration).find(({ name }) => names.test(name));
}

/** The element that is given without a key is called `value`. */
export function elementOf(annotation: Annotation | undefined, key: string): SyntaxNode | undefined {
  for (const part of partsOf(annotation?.node.childForFieldName('arguments'))) {
    const isPair = part.type === 'element_value_pair';
    if (key === (isPair ? fieldText(part, 'key') : 'value')) return part.childForFieldName('value') ?? part;
  }
  return undefined;
}

/** An array's elements, or the one value that stands for an array. */
export function valuesOf(element: SyntaxNode | undefined): SyntaxNode[] {
  if (!element) return [];
  return element.type === 'element_value_array_initializer' ? partsOf(element) : [element];
}

/** `java.util.List<String>[]` gives `List[]`. */
export function simpleTypeName(type: string | undefined): string {
  return (type ?? '').replace(/<.*>|@[\w.]+(\([^)]*\))?|\s/gs, '').replace(/^.*\./, '');
}

/** The fields, methods and classes of a class's body. */
export function membersOf(body: SyntaxNode | null | undefined): SyntaxNode[] {
  return partsOf(body).flatMap((part) => (part.type === 'enum_body_declarations' ? partsOf(part) : part));
}
