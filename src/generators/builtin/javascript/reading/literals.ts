import { stringValue as textOf, unwrap } from '../../../../languages/javascript/expressions.ts';
import type { SyntaxNode } from '../../../../languages/parse.ts';
import { fieldText, partsOf } from '../../../../languages/syntax/reading.ts';
import type { Subject } from '../../model/subject.ts';
import { type Field, NULL, numberValue, stringValue, UNDEFINED, type Value } from '../../model/values.ts';

const WORDS: Record<string, Value> = {
  true: { kind: 'boolean', value: true },
  false: { kind: 'boolean', value: false },
  null: NULL,
  undefined: UNDEFINED,
  NaN: numberValue(NaN),
  Infinity: numberValue(Infinity),
};
const MAX_CONSTANT = 60;

export const codeValue = (text: string, of = 'function'): Value => ({ kind: 'code', text, of });

/** The value of an expression that is written out in full. `lookUp` is asked about every other part. */
export function literalOf(
  written: SyntaxNode | null | undefined,
  lookUp?: (node: SyntaxNode) => Value | undefined,
): Value | undefined {
  if (!written) return undefined;
  const node = unwrap(written);
  const { type, text } = node;
  if (Object.hasOwn(WORDS, text)) return WORDS[text];
  if (type === 'number')
    return text.endsWith('n') ? codeValue(text, 'bigint') : numberValue(Number(text.replaceAll('_', '')));
  if (type === 'string' || (type === 'template_string' && !text.includes('${'))) return stringValue(textOf(node));
  if (type === 'regex') return codeValue(text, 'pattern');
  if (/^new Date\((['"])[\dTZ:.-]+\1\)$/.test(text)) return codeValue(text, 'date');
  if (/^Math\.(?!random)[a-z]\w+$/.test(text)) return codeValue(text);
  if (type === 'unary_expression' && text.startsWith('-')) {
    const operand = literalOf(node.childForFieldName('argument'));
    return operand?.kind === 'number' ? numberValue(-Number(operand.text)) : undefined;
  }
  if (type === 'array') {
    const items = partsOf(node).map((item) => literalOf(item, lookUp));
    return items.every((item) => item !== undefined) ? { kind: 'list', items } : undefined;
  }
  if (type !== 'object') return lookUp?.(node);
  const fields = partsOf(node).map((pair): Field | undefined => {
    const key = pair.childForFieldName('key');
    const value =
      key?.type === 'computed_property_name' ? undefined : literalOf(pair.childForFieldName('value'), lookUp);
    return key && value ? [textOf(key), value] : undefined;
  });
  return fields.every((field) => field !== undefined) ? { kind: 'record', fields } : undefined;
}

/** The literals that input might be held against: not messages, module names or the names of properties. */
export function constantsIn(root: SyntaxNode): Pick<Subject, 'constants' | 'patterns'> {
  const isData = (node: SyntaxNode): boolean =>
    !node.closest(['throw_statement', 'import_statement']) &&
    !(
      node.type === 'string' &&
      /^(subscript_expression|expression_statement|export_statement)$/.test(node.parent?.type ?? '')
    ) &&
    !node.parent?.text.startsWith('typeof ');
  const literals = root
    .descendantsOfType(['number', 'string', 'template_string'])
    .filter((node) => node.isNamed && isData(node));
  const keys = root.descendantsOfType('pair').flatMap((pair) => {
    const key = pair.firstNamedChild;
    return key?.type === 'property_identifier' && !pair.closest('return_statement') ? [key] : [];
  });
  const constants = [...literals, ...keys].flatMap((node) => {
    const isNegated = node.parent?.type === 'unary_expression';
    const value =
      node.type === 'property_identifier' ? stringValue(node.text) : literalOf(isNegated ? node.parent : node);
    return value && node.text.length <= MAX_CONSTANT ? [{ value, line: node.line }] : [];
  });
  const patterns = root
    .descendantsOfType('regex')
    .map((node) => ({ source: fieldText(node, 'pattern') ?? '', line: node.line }));
  return { constants, patterns };
}
