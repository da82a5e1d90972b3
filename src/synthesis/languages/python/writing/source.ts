// Values and calls as Python source. What needs an import is a reference, which imports.ts later turns into a name.
import { type Slot, slotAt } from '../../../model/shapes.ts';
import type { Call, Value } from '../../../model/values.ts';
import type { PythonCatalogue } from '../catalogue.ts';

// eslint-disable-next-line no-control-regex -- no literal holds these, because `quoted` escapes them
export const REFERENCE = /\x02([^:\x03]*):([^\x03]*)\x03/g;
const SPECIAL_NUMBERS: Record<string, string> = {
  Infinity: 'float("inf")',
  '-Infinity': 'float("-inf")',
  NaN: 'float("nan")',
  '-0': '0',
};
const STAND_INS: Partial<Record<Value['kind'], string>> = { recorder: 'lambda value: None', opaque: '...' };
export const KEYWORD =
  /^(False|None|True|and|as|assert|async|await|break|class|continue|def|del|elif|else|except|finally|for|from|global|if|import|in|is|lambda|nonlocal|not|or|pass|raise|return|try|while|with|yield)$/;
const ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t', '\\': '\\\\' };

export const reference = (module: string, name: string): string => `\x02${module}:${name}\x03`;

export const unqualified = (source: string): string =>
  source.replace(REFERENCE, (_, module: string, name: string) => name || module);

const STREAMS: Record<string, string> = { '-1': 'PIPE', '-2': 'STDOUT', '-3': 'DEVNULL' };

/** A keyword argument. The constants of `subprocess` are plain numbers by the time that a mock gets them. */
export function keywordOf(name: string, source: string): string {
  const stream = /^std(in|out|err)$/.test(name) ? STREAMS[source] : undefined;
  return `${name}=${stream ? `${reference('subprocess', '')}.${stream}` : source}`;
}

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

/** pytest's name for a test's temporary folder. */
export const FOLDER = 'tmp_path';

export const pathSource = (name: string): string => (name ? `${FOLDER} / ${quoted(name)}` : FOLDER);

export function sourceOf(value: Value, catalogue: PythonCatalogue): string {
  const inner = (part: Value): string => sourceOf(part, catalogue);
  switch (value.kind) {
    case 'list':
      return bracketed([...value.items.map(inner), ...(value.length === undefined ? [] : ['...'])], value.of);
    case 'record':
      return recordSource(value, inner);
    case 'made':
      return callSource(value.call, '', catalogue);
    case 'code':
      return value.text;
    case 'path':
      return value.isText ? `str(${pathSource(value.name)})` : pathSource(value.name);
    default:
      return scalarSource(value);
  }
}

function scalarSource(value: Value): string {
  if (value.kind === 'number') return SPECIAL_NUMBERS[value.text] ?? value.text.replace('e+', 'e');
  if (value.kind === 'string') return quoted(value.value);
  if (value.kind === 'boolean') return value.value ? 'True' : 'False';
  return STAND_INS[value.kind] ?? 'None';
}

function bracketed(items: string[], of: string | undefined): string {
  if (of === 'set') return items.length > 0 ? `{${[...new Set(items)].join(', ')}}` : 'set()';
  return of === 'tuple' ? `(${items.join(', ')}${items.length === 1 ? ',' : ''})` : `[${items.join(', ')}]`;
}

/** An object is shown as a call of its class, which only a report needs. */
function recordSource({ fields, of }: Value & { kind: 'record' }, inner: (part: Value) => string): string {
  if (!of) return `{${fields.map(([name, field]) => `${quoted(name)}: ${inner(field)}`).join(', ')}}`;
  return `${of}(${fields.map(([name, field]) => (isView(name) ? '' : `${name}=`) + inner(field)).join(', ')})`;
}

/** A field of an object may be a way to look at all of it, such as `list({})`. */
export const isView = (field: string): boolean => field.includes('{}');

export interface Argument {
  index: number;
  slot: Slot;
  value: Value;
}

/** The arguments that a call really passes. `Run.arguments_of` in the executor must agree. */
export function passing({ callee, args }: Call, catalogue: PythonCatalogue): Argument[] {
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
export function callSource(call: Call, receiver: string, catalogue: PythonCatalogue, given: string[] = []): string {
  const { kind, module, path } = call.callee;
  const { form } = catalogue.signatureOf(call.callee);
  const passed = passing(call, catalogue).map(({ index, slot, value }) => ({
    keyword: slot.keyword ? `${slot.name}=` : '',
    text: given[index] ?? sourceOf(value, catalogue),
  }));
  if (form) return filledIn(form, [receiver, ...passed.map(({ text }) => text)]);
  const [first = '', ...rest] = path;
  const name = module === undefined ? [receiver, ...path].join('.') : [reference(module, first), ...rest].join('.');
  if (kind === 'constant' || kind === 'get') return name;
  if (kind === 'set') return `${name} = ${passed[0]?.text ?? 'None'}`;
  const ordered = passed.toSorted((one, other) => Number(one.keyword !== '') - Number(other.keyword !== ''));
  return `${name}(${ordered.map(({ keyword, text }) => keyword + text).join(', ')})`;
}

/** A special method in its own syntax. */
function filledIn(form: string, operands: string[]): string {
  const grouped = operands.map((text) => (/^lambda\b|^\d \+/.test(text) ? `(${text})` : text));
  const [owner, name = ''] = [grouped[0], /^"([a-z]\w*)"$/i.exec(grouped[1] ?? '')?.[1]];
  if (name && !KEYWORD.test(name) && /^[gs]etattr\(/.test(form))
    return form.startsWith('get') ? `${owner}.${name}` : `${owner}.${name} = ${grouped[2] ?? 'None'}`;
  return form
    .replace(/\{(\d)\}/g, (_, at: string) => grouped[Number(at)] ?? 'None')
    .replace(/\[slice\((.*?)\)\]/, sliced);
}

function sliced(whole: string, bounds: string): string {
  return bounds.includes(',') ? `[${bounds.replaceAll('None', '').replaceAll(', ', ':')}]` : whole;
}
