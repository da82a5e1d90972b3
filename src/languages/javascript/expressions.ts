import type { SyntaxNode } from '../syntax/node.ts';
import { fieldText, partsOf } from '../syntax/reading.ts';

/** Nodes that leave the value of the expression inside them as it is. */
export const WRAPPERS = new Set([
  'parenthesized_expression',
  'as_expression',
  'satisfies_expression',
  'non_null_expression',
]);

const FUNCTION_LITERALS = new Set(['arrow_function', 'function_expression', 'generator_function']);

export function unwrap(node: SyntaxNode): SyntaxNode {
  let inner = node;
  for (let next; WRAPPERS.has(inner.type) && (next = partsOf(inner)[0]);) inner = next;
  return inner;
}

export function isFunctionLiteral(node: SyntaxNode | undefined): boolean {
  return node !== undefined && FUNCTION_LITERALS.has(node.type);
}

export function isString(node: SyntaxNode | undefined): boolean {
  return node?.type === 'string' || node?.type === 'template_string';
}

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', '\n': '' };

/** The value of a string. Any other node, and a template's `${…}`, stay as they are written. */
export function stringValue(node: SyntaxNode): string {
  if (!isString(node)) return node.text;
  return node.text
    .slice(1, -1)
    .replace(/\\(?:u\{([\da-f]{1,5})\}|u([\da-f]{4})|x([\da-f]{2})|([^]))/gi, (_, ...groups: string[]) => {
      const [braced, long, short, character = ''] = groups;
      const code = braced ?? long ?? short;
      return code ? String.fromCodePoint(parseInt(code, 16)) : (ESCAPES[character] ?? character);
    });
}

/** None for a tagged template. */
export function argumentsOf(call: SyntaxNode): SyntaxNode[] {
  const list = call.childForFieldName('arguments');
  return list?.type === 'arguments' ? partsOf(list).map(unwrap) : [];
}

/** The module that `require('…')` or `import('…')` loads. */
export function moduleLoadedBy(call: SyntaxNode): string | undefined {
  if (call.type !== 'call_expression') return undefined;
  const callee = call.childForFieldName('function')?.text;
  const [name] = callee === 'require' || callee === 'import' ? argumentsOf(call) : [];
  return name && isString(name) && !name.text.includes('${') ? stringValue(name) : undefined;
}

/** The function or object that ava's `test.macro(…)` is given. */
export function macroMadeBy(call: SyntaxNode): SyntaxNode | undefined {
  const isMaker = call.type === 'call_expression' && call.tree.text.startsWith('test.macro', call.startIndex);
  return isMaker && fieldText(call, 'function') === 'test.macro' ? argumentsOf(call)[0] : undefined;
}

/** As they are written, whether or not they stand in brackets. */
export function parameterListOf(fn: SyntaxNode | null | undefined): SyntaxNode[] {
  const single = fn?.childForFieldName('parameter');
  return single ? [single] : partsOf(fn?.childForFieldName('parameters'));
}

/** The parameters' names or patterns, without types. */
export function parameterPatternsOf(callback: SyntaxNode | undefined): SyntaxNode[] {
  return parameterListOf(callback).map((parameter) => parameter.childForFieldName('pattern') ?? parameter);
}
