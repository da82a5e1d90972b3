import { stringValue as textOf, unwrap } from '../../../../languages/javascript/expressions.ts';
import type { SyntaxNode } from '../../../../languages/parse.ts';
import { fieldText, partsOf } from '../../../../languages/syntax/reading.ts';
import type { Subject } from '../../../model/subject.ts';
import { type Field, NULL, numberValue, stringValue, UNDEFINED, type Value } from '../../../model/values.ts';

const WORDS: Record<string, Value> = {
  true: { kind: 'boolean', value: true },
  false: { kind: 'boolean', value: false },
  null: NULL,
  undefined: UNDEFINED,
  NaN: numberValue(NaN),
  Infinity: numberValue(Infinity),
};
const MAX_CONSTANT = 60;
const MAX_SAMPLE = 120;
const MAX_SAMPLES = 300;

type LookUp = (node: SyntaxNode) => Value | undefined;

export const codeValue = (text: string, of = 'function'): Value => ({ kind: 'code', text, of });

/** The value of an expression that is written out in full. `lookUp` is asked about every other part. */
export function literalOf(written: SyntaxNode | null | undefined, lookUp?: LookUp): Value | undefined {
  if (!written) return undefined;
  const node = unwrap(written);
  if (node.type === 'object') return recordOf(node, lookUp);
  if (node.type !== 'array') return scalarOf(node) ?? lookUp?.(node);
  const items = partsOf(node).map((item) => literalOf(item, lookUp));
  return items.every((item) => item !== undefined) ? { kind: 'list', items } : undefined;
}

function scalarOf(node: SyntaxNode): Value | undefined {
  const { type, text } = node;
  if (Object.hasOwn(WORDS, text)) return WORDS[text];
  if (type === 'number')
    return text.endsWith('n') ? codeValue(text, 'bigint') : numberValue(Number(text.replaceAll('_', '')));
  if (type === 'string' || (type === 'template_string' && !text.includes('${'))) return stringValue(textOf(node));
  if (type === 'regex') return codeValue(text, 'pattern');
  if (/^new Date\((['"])[\dTZ:.-]+\1\)$/.test(text)) return codeValue(text, 'date');
  if (/^Math\.(?!random)[a-z]\w+$/.test(text)) return codeValue(text);
  const negated = fieldText(node, 'operator') === '-' ? literalOf(node.childForFieldName('argument')) : undefined;
  return negated?.kind === 'number' ? numberValue(-Number(negated.text)) : undefined;
}

function recordOf(object: SyntaxNode, lookUp?: LookUp): Value | undefined {
  const fields = partsOf(object).map((pair) => fieldOf(pair, lookUp));
  return fields.every((field) => field !== undefined) ? { kind: 'record', fields } : undefined;
}

function fieldOf(pair: SyntaxNode, lookUp?: LookUp): Field | undefined {
  const key = pair.childForFieldName('key') ?? pair.childForFieldName('name');
  const value = key?.type === 'computed_property_name' ? undefined : literalOf(pair.childForFieldName('value'), lookUp);
  return key && value ? [textOf(key), value] : undefined;
}

/** The short literals that a file gives to fields and variables, or holds a field against. */
export function samplesIn(root: SyntaxNode | undefined): Field[] {
  const holders = root?.descendantsOfType(['pair', 'variable_declarator', 'binary_expression']) ?? [];
  return holders
    .filter(({ text }) => text.length <= MAX_SAMPLE)
    .map((holder) => (holder.type === 'binary_expression' ? comparedField(holder) : fieldOf(holder)))
    .filter((field) => field !== undefined)
    .slice(0, MAX_SAMPLES);
}

function comparedField(comparison: SyntaxNode): Field | undefined {
  const name = fieldText(comparison.childForFieldName('left'), 'property');
  const isEquality = /^[!=]==?$/.test(fieldText(comparison, 'operator') ?? '');
  const value = isEquality ? literalOf(comparison.childForFieldName('right')) : undefined;
  return name && value?.kind === 'string' ? [name, value] : undefined;
}

/** The literals that input might be held against: not messages, module names or the names of properties. */
export function constantsIn(root: SyntaxNode): Pick<Subject, 'constants' | 'patterns'> {
  const isData = (node: SyntaxNode): boolean =>
    !node.closest(['throw_statement', 'import_statement']) &&
    !(
      node.type === 'string' &&
      /^(subscript_expression|expression_statement|export_statement)$/.test(node.parent?.type ?? '')
    ) &&
    !node.parent?.text.startsWith('typeof ') &&
    fieldText(node.parent?.parent, 'function') !== 'require';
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
