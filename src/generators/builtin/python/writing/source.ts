// Values and calls as Python source. What needs an import is a reference, which imports.ts later turns into a name.
import { type Slot, slotAt } from '../../model/shapes.ts';
import type { Call, Value } from '../../model/values.ts';
import type { Catalogue } from '../catalogue.ts';

// eslint-disable-next-line no-control-regex -- no literal holds these, because `quoted` escapes them
export const REFERENCE = /\x02([^:\x03]*):([^\x03]*)\x03/g;
const SPECIAL_NUMBERS: Record<string, string> = {
  Infinity: 'float("inf")',
  '-Infinity': 'float("-inf")',
  NaN: 'float("nan")',
  '-0': '0',
};
const ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t', '\\': '\\\\' };

export const reference = (module: string, name: string): string => `\x02${module}:${name}\x03`;

export const unqualified = (source: string): string =>
  source.replace(REFERENCE, (_, module: string, name: string) => name || module);

export function quoted(text: string): string {
  const quote = text.includes('"') && !text.includes("'") ? "'" : '"';
  const escaped = text.replace(/[\\"\p{C}\p{Z}\p{M}]/gu, (character) => {
    if (character === ' ') return character;
    if (character === '"') return quote === '"' ? '\\"' : character;
    const digits = (character.codePointAt(0) as number).toString(16);
    const [letter, width] = digits.length <= 2 ? ['x', 2] : digits.length <= 4 ? ['u', 4] : ['U', 8];
    return ESCAPES[character] ?? `\\${letter}${digits.padStart(width, '0')}`;
  });
  return quote + escaped + quote;
}

export function sourceOf(value: Value, catalogue: Catalogue): string {
  const inner = (part: Value): string => sourceOf(part, catalogue);
  switch (value.kind) {
    case 'number':
      return SPECIAL_NUMBERS[value.text] ?? value.text;
    case 'string':
      return quoted(value.value);
    case 'boolean':
      return value.value ? 'True' : 'False';
    case 'list': {
      const items = [...value.items.map(inner), ...(value.length === undefined ? [] : ['...'])];
      if (value.of === 'set') return items.length > 0 ? `{${[...new Set(items)].join(', ')}}` : 'set()';
      return value.of === 'tuple' ? `(${items.join(', ')}${items.length === 1 ? ',' : ''})` : `[${items.join(', ')}]`;
    }
    case 'record': {
      if (!value.of) return `{${value.fields.map(([name, field]) => `${quoted(name)}: ${inner(field)}`).join(', ')}}`;
      const fields = value.fields.map(([name, field]) => (isView(name) ? '' : `${name}=`) + inner(field));
      return `${value.of}(${fields.join(', ')})`;
    }
    case 'code':
      return value.text;
    case 'made':
      return callSource(value.call, '', catalogue);
    case 'recorder':
      return 'lambda value: None';
    case 'opaque':
      return '...';
    default:
      return 'None';
  }
}

/** A field of an object may be a way to look at all of it, such as `list({})`. */
export const isView = (field: string): boolean => field.includes('{}');

/** The arguments that a call really passes. `Run.prepare` in the executor must agree. */
export function passing({ callee, args }: Call, catalogue: Catalogue): { index: number; slot: Slot; value: Value }[] {
  const { parameters } = catalogue.signatureOf(callee);
  let hasGap = false;
  return args.flatMap((value, index) => {
    const slot = slotAt(parameters, index);
    const isOmitted = slot.name === '' || (value.kind === 'undefined' && slot.optional === true);
    hasGap ||= isOmitted && !slot.keyword;
    return isOmitted || (hasGap && !slot.keyword) ? [] : [{ index, slot, value }];
  });
}

/** `given` has the source of the arguments that are held in variables. */
export function callSource(call: Call, receiver: string, catalogue: Catalogue, given: string[] = []): string {
  const { kind, module, path } = call.callee;
  const { form } = catalogue.signatureOf(call.callee);
  const passed = passing(call, catalogue).map(({ index, slot, value }) => ({
    keyword: slot.keyword ? `${slot.name}=` : '',
    text: given[index] ?? sourceOf(value, catalogue),
  }));
  if (form) {
    const operands = [receiver, ...passed.map(({ text }) => (/^lambda\b|^\d \+/.test(text) ? `(${text})` : text))];
    return form
      .replace(/\{(\d)\}/g, (_, at: string) => operands[Number(at)] ?? 'None')
      .replace(/\[slice\((.*?)\)\]/, sliced);
  }
  const [first = '', ...rest] = path;
  const name = module === undefined ? [receiver, ...path].join('.') : [reference(module, first), ...rest].join('.');
  if (kind === 'constant' || kind === 'get') return name;
  if (kind === 'set') return `${name} = ${passed[0]?.text ?? 'None'}`;
  const ordered = passed.toSorted((one, other) => Number(one.keyword !== '') - Number(other.keyword !== ''));
  return `${name}(${ordered.map(({ keyword, text }) => keyword + text).join(', ')})`;
}

function sliced(whole: string, bounds: string): string {
  return bounds.includes(',') ? `[${bounds.replaceAll('None', '').replaceAll(', ', ':')}]` : whole;
}
