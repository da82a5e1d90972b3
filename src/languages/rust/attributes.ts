import type { SkipMarker } from '../syntax/declarations.ts';
import type { SyntaxNode } from '../syntax/node.ts';

/** `test`, `tokio::test`, `rstest`, `wasm_bindgen_test`, `test_case(…)` and their like. */
const TEST = /^(\w+::)*(test|\w+_test|rstest|test_case|test_matrix|proptest|quickcheck)(\(|$)/;

/** What stands between the brackets, without blanks, comments or the contents of strings. */
function meaningOf(attribute: string): string {
  return attribute.replace(/"(?:[^"\\]|\\[^])*"|\/\/.*|\s+/g, '').replace(/^#?!?\[|\]$/g, '');
}

/** Splits at the commas that are outside all brackets. */
function listed(text: string): string[] {
  const items = [''];
  let depth = 0;
  for (const character of text) {
    if (character === '(') depth++;
    if (character === ')') depth--;
    if (character === ',' && depth === 0) items.push('');
    else items[items.length - 1] += character;
  }
  return items;
}

/** The attribute itself, or those that a `cfg_attr` applies. */
function applied(attribute: string): string[] {
  const meaning = meaningOf(attribute);
  return meaning.startsWith('cfg_attr(') ? listed(meaning.slice('cfg_attr('.length, -1)).slice(1) : [meaning];
}

export function marksTest({ text }: SyntaxNode): boolean {
  return /test|quickcheck/.test(text) && applied(text).some((name) => TEST.test(name));
}

export function skipMarkers(attributes: SyntaxNode[]): SkipMarker[] {
  return attributes
    .filter(({ text }) => applied(text).some((name) => /^ignore(=|$)/.test(name)))
    .map((node) => ({ node, conditional: meaningOf(node.text).startsWith('cfg_attr') }));
}

/** `cfg(test)` and `cfg(all(test, …))`, but not `cfg(not(test))` or `cfg(any(test, …))`. */
export function isOnlyForTests({ text }: SyntaxNode): boolean {
  const meaning = meaningOf(text);
  if (meaning.startsWith('cfg(all(')) return listed(meaning.slice('cfg(all('.length, -2)).includes('test');
  return meaning === 'cfg(test)' || meaning === 'bench';
}

/** The items among `siblings`, each with the attributes that stand before it. */
export function attributed(siblings: SyntaxNode[]): { item: SyntaxNode; attributes: SyntaxNode[] }[] {
  const items = [];
  let attributes: SyntaxNode[] = [];
  for (const item of siblings) {
    if (item.type === 'attribute_item') attributes.push(item);
    else if (!item.type.endsWith('comment')) {
      items.push({ item, attributes });
      attributes = [];
    }
  }
  return items;
}

/** What an attribute stands before, past any other attributes and comments. */
export function itemAfter(attribute: SyntaxNode): SyntaxNode | null {
  let item = attribute.nextNamedSibling;
  while (item && /^attribute_item$|comment$/.test(item.type)) item = item.nextNamedSibling;
  return item;
}
