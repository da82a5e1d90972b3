import type { Call, Value } from '../../../model/values.ts';

export interface Pen {
  quote: string;
  indent: string;
  /** A call that needs no receiver. */
  call(call: Call): string;
  /** A place in the setting's folder. */
  path(name: string): string;
}

const MAX_INLINE = 72;

export const isIdentifier = (name: string): boolean => /^[\p{L}_$][\p{L}\d_$]*$/u.test(name);

export const accessOf = (name: string, quote: string): string =>
  isIdentifier(name) ? `.${name}` : `[${quoted(name, quote)}]`;

/** In the other quotes where that saves escapes, and with nothing in it that a reader cannot see. */
export function quoted(text: string, preferred: string): string {
  const other = preferred === '"' ? "'" : '"';
  const quote = text.includes(preferred) && !text.includes(other) ? other : preferred;
  const escaped = JSON.stringify(text)
    .slice(1, -1)
    .replace(/\\(.)/g, (escape, character) => (character === '"' ? character : escape))
    .replaceAll(quote, `\\${quote}`)
    .replace(/(?! )[\p{C}\p{Z}]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
  return quote + escaped + quote;
}

export function sourceOf(value: Value, pen: Pen): string {
  switch (value.kind) {
    case 'number':
      return value.text;
    case 'string':
      return quoted(value.value, pen.quote);
    case 'boolean':
      return String(value.value);
    case 'list': {
      const items = enclosed(
        '[',
        value.items.map((item) => sourceOf(item, pen)),
        ']',
        pen.indent,
      );
      return value.of === 'Set' || value.of === 'Map'
        ? `new ${value.of}(${value.items.length > 0 ? items : ''})`
        : items;
    }
    case 'record': {
      const keyOf = (name: string): string =>
        name === '__proto__' ? `[${quoted(name, pen.quote)}]` : isIdentifier(name) ? name : quoted(name, pen.quote);
      const fields = value.fields
        .filter(([, field]) => field.kind !== 'opaque')
        .map(([name, field]) => `${keyOf(name)}: ${sourceOf(field, pen)}`);
      return fields.length > 0 ? enclosed('{ ', fields, ' }', pen.indent) : '{}';
    }
    case 'code':
      return value.of === 'pattern' ? value.text : value.text.replaceAll("'", pen.quote);
    case 'made':
      return pen.call(value.call);
    case 'path':
      return pen.path(value.name);
    case 'recorder':
      return value.all ? '(...args) => seen.push(args)' : '(value) => seen.push(value)';
    case 'opaque':
      return '…';
    default:
      return value.kind;
  }
}

export function enclosed(open: string, parts: string[], close: string, indent: string): string {
  const inline = open + parts.join(', ') + close;
  if (inline.length <= MAX_INLINE && !inline.includes('\n')) return inline;
  return `${open.trim()}\n${parts.map((part) => `${indented(part, indent)},\n`).join('')}${close.trim()}`;
}

export const indented = (text: string, indent: string): string => text.replace(/^(?=.)/gm, indent);
