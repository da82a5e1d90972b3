import type { SkipMarker } from '../syntax/declarations.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { declaredName, fieldText, partsOf } from '../syntax/reading.ts';
import { argumentsOf, isFunctionLiteral, isString, parameterPatternsOf, stringValue } from './expressions.ts';
import type { FileNames } from './runner-bindings.ts';

/** The arguments of a call to `test` or `describe`, in whichever order its runner takes them. */
export interface TestArguments {
  name: string;
  /** Whether the name is written as a string. */
  isTitled: boolean;
  /** Whether something is passed that may be the function to run. */
  hasBody: boolean;
  callback: SyntaxNode | undefined;
  /** From the options. */
  skips: SkipMarker[];
  count: number;
}

const SKIP_OPTIONS = /^(skip|todo|ignore)$/;
const FALSE = /^(false|undefined|null|0|''|"")$/;
const NO_BODY = /^(object|number|string|template_string|array|true|false|null|undefined|regex)$/;

export function readArguments(call: SyntaxNode, { values, macros }: FileNames): TestArguments {
  const written = argumentsOf(call);
  const all = written.map((node) => (node.type === 'identifier' ? (values.get(node.text) ?? node) : node));
  const [first] = written;
  const options = all.filter((node) => node.type === 'object').flatMap(partsOf);
  const option = (key: string): SyntaxNode | undefined => {
    const found = options.find((member) => keyOf(member) === key);
    return found?.childForFieldName('value') ?? found;
  };
  // In `describe(parse, () => …)` the first function is only a title.
  const callback = all.findLast((node, index) => isFunction(node) && (index > 0 || isFunctionLiteral(first)));
  const title = first?.type === 'object' ? option('name') : first;
  // An ava macro can write the title itself, from its arguments.
  const opensWithMacro = first?.type === 'identifier' && macros.has(first.text);
  const body = callback ?? option('fn');
  return {
    name: opensWithMacro ? written.map(({ text }) => text).join(', ') : nameFrom(title),
    isTitled: isTitle(title),
    hasBody: opensWithMacro || (body ?? option('exec')) !== undefined || all.slice(1).some(mayBeBody),
    callback: body ?? all.slice(1).map(wrappedCallback).find(Boolean),
    skips: options.flatMap(skipOption),
    count: written.length,
  };
}

function mayBeBody({ type }: SyntaxNode): boolean {
  return !NO_BODY.test(type);
}

function isFunction(node: SyntaxNode): boolean {
  return isFunctionLiteral(node) || node.type === 'function_declaration';
}

export function isTitle(node: SyntaxNode | undefined): boolean {
  return isString(node) || (node?.type === 'binary_expression' && fieldText(node, 'operator') === '+');
}

function nameFrom(title: SyntaxNode | undefined): string {
  if (!title) return '';
  return isFunctionLiteral(title) ? (declaredName(title) ?? '') : stringValue(title);
}

/** As in Angular's `it('…', fakeAsync(() => …))`. */
function wrappedCallback(node: SyntaxNode): SyntaxNode | undefined {
  return node.type === 'call_expression' ? argumentsOf(node).findLast(isFunctionLiteral) : undefined;
}

function keyOf(member: SyntaxNode): string {
  return stringValue(member.childForFieldName('key') ?? member.childForFieldName('name') ?? member);
}

function skipOption(member: SyntaxNode): SkipMarker[] {
  const value = member.childForFieldName('value') ?? member;
  if (!SKIP_OPTIONS.test(keyOf(member)) || FALSE.test(value.text)) return [];
  return [{ node: member, conditional: value.type !== 'true' && !isString(value) }];
}

/** What a callback calls the runner's context, and the `skip` that it takes out of it. */
export function contextNames(
  callback: SyntaxNode | undefined,
  table: string | undefined,
): { objects: string[]; skips: string[] } {
  const all = parameterPatternsOf(callback);
  const patterns = all.slice({ each: all.length, for: 1 }[table ?? ''] ?? 0);
  return {
    objects: patterns.filter((pattern) => pattern.type === 'identifier').map((pattern) => pattern.text),
    skips: patterns
      .flatMap((pattern) => (pattern.type === 'object_pattern' ? partsOf(pattern) : []))
      .filter((member) => keyOf(member) === 'skip')
      .map((member) => fieldText(member, 'value') ?? 'skip'),
  };
}
