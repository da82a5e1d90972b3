// What a test's attributes add to its body: an expected panic, or a table.
import { routine } from '../../assertions/lowering.ts';
import {
  assertion,
  type PatternName,
  block,
  exit,
  literal,
  operation,
  ROW,
  type IrTerm,
  unknown,
} from '../../assertions/terms.ts';
import type { TestDeclaration } from '../../syntax/declarations.ts';
import type { SyntaxNode } from '../../syntax/node.ts';
import { fieldText, partsOf } from '../../syntax/reading.ts';

const ALWAYS_PANICS = /^(?:(?:panic|unreachable|todo|unimplemented)!\s*\(|assert!\s*\(\s*false\b,?)\s*(?:"([^"]*)")?/;
const PRIMITIVE = /^(bool|char|[iu](\d+|size)|f(32|64)|&('static )?str)$/;
const ONLY_LITERALS = /^(?:[\s,;.-]|true|false|\d\w*\b|"[^"\\]*"|'.')*$/;

function attributesOf(item: SyntaxNode): string[] {
  const attributes: string[] = [];
  for (
    let node = item.previousNamedSibling;
    node && /^attribute_item$|comment$/.test(node.type);
    node = node.previousNamedSibling
  )
    if (node.type === 'attribute_item') attributes.push(node.text);
  return attributes;
}

export function withExpectedPanic(item: SyntaxNode, body: IrTerm): IrTerm {
  // `#[test_case(1 => 5)]` compares the result by itself.
  const attribute = attributesOf(item).find((text) => /\bshould_panic\b|\btest_case\b[^]*=>/.test(text));
  if (attribute === undefined) return block([body]);
  const expects = (thrower: IrTerm): IrTerm => assertion(operation('throws', thrower), item.line);
  const expected = /"(.*)"/s.exec(attribute)?.[1] ?? '';
  const isOwn = attribute.startsWith('#[should_panic') && ownPanicOf(item)?.includes(expected);
  if (!isOwn) return block([expects(unknown()), body]);
  // With no message to expect, a failed assertion on the way passes the test as well.
  const handlers = [{ catchesFailures: true, body: block([]) }];
  return block([
    expects(routine(item, exit('throw', literal(expected)))),
    expected === '' ? { is: 'try', body, handlers } : body,
  ]);
}

/** The message of a panic that the body cannot get past. A guard, as in `let _lock = …`, is tested by being unwound. */
function ownPanicOf(item: SyntaxNode): string | undefined {
  const body = item.childForFieldName('body');
  if (/\breturn\b|#\[cfg|\blet (mut )?_\w/.test(body?.text ?? '')) return undefined;
  const panic = partsOf(body)
    .map(({ text }) => ALWAYS_PANICS.exec(text))
    .find(Boolean);
  return panic ? (panic[1] ?? '') : undefined;
}

/** The cases of rstest and test_case. They can turn a string into any type, so only primitive ones count. */
export function columnOf({ node }: TestDeclaration, { name }: PatternName): IrTerm[] | undefined {
  const parameter = partsOf(node.childForFieldName('parameters')).find((one) => fieldText(one, 'pattern') === name);
  if (!parameter || !PRIMITIVE.test(fieldText(parameter, 'type') ?? '')) return undefined;
  const attributes = attributesOf(node);
  const isColumn =
    attributesOf(parameter).includes('#[case]') || attributes.some((text) => text.startsWith('#[test_case'));
  const rows = attributes.flatMap((text) => /^#\[(?:test_)?case(?:::\w+)?\((.*)\)\]$/s.exec(text)?.[1] ?? []);
  return isColumn ? rows.map((row) => (ONLY_LITERALS.test(row) ? literal(ROW) : unknown())) : undefined;
}
