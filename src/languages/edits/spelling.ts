// Code as a string in which comments, layout, quote style, types and spare punctuation leave no trace.
import { type Term, bare, isNegativeNumber } from './term.ts';

const PUNCTUATION = new Set([',', ';', '(', ')', '\n', '', 'async']);
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', '\n': '' };
const STRING = /^([a-z]*)(#*)("""|'''|["'`])([^]*)\3\2$/i;

/** `leaveOut` picks the terms that are compared elsewhere. */
export function spell(written: Term, leaveOut?: (term: Term) => boolean): string {
  const term = bare(written);
  if (leaveOut?.(term)) return '…';
  if (term.kind === 'literal') return spellLiteral(term);
  if (term.parts.length === 0) return term.text;
  const parts = term.parts.filter(isSpoken).map((part, at) => {
    const isKey = term.kind === 'pair' && at === 0 && part.kind === 'word';
    return isKey ? JSON.stringify(part.text) : spell(part, leaveOut);
  });
  // `x => x` is `(x) => x`, but a tuple of one is not its item.
  const isGroup = parts.length !== 1 || term.kind === 'list' || term.kind === 'arguments';
  return isGroup ? `(${parts.join(' ')})` : parts.join('');
}

export function spellAll(terms: Term[]): string {
  return terms.map((term) => spell(term)).join(', ');
}

function isSpoken({ kind, text, type, parent, children }: Term): boolean {
  if (kind === 'token') return !PUNCTUATION.has(text.trim()) && type !== 'line_continuation';
  if (kind === 'arguments' && parent?.type === 'new_expression') return children.length > 0;
  return kind !== 'comment' && kind !== 'type';
}

function spellLiteral(term: Term): string {
  if (isNegativeNumber(term)) return `-${spellAll(term.children)}`;
  const content = stringContent(term);
  if (content !== undefined) return (/^r?b/i.test(term.text) ? 'b' : '') + JSON.stringify(content);
  if (term.type === 'jsx_text') return term.text.trim().replace(/\s+/g, ' ');
  if (!/^\.?\d/.test(term.text)) return term.text;
  const digits = term.text.toLowerCase().replaceAll('_', '');
  // Past this length two numbers can round to the same double.
  return digits.length < 16 && !/^0\d/.test(digits) && Number.isFinite(Number(digits))
    ? String(Number(digits))
    : digits;
}

/** What a string literal holds. Undefined for any other term. */
export function stringContent(term: Term): string | undefined {
  if (term.kind !== 'literal') return undefined;
  if (term.type === 'concatenated_string') return term.children.map(stringContent).join('');
  const [, prefix = '', , , body] = STRING.exec(withPlainHoles(term).replaceAll('\r\n', '\n')) ?? [];
  if (body === undefined || /r/i.test(prefix) || term.type.startsWith('raw_')) return body?.replaceAll('\\', '\\\\');
  return body.replace(/\\(x[\da-f]{2}|u[\da-f]{4}|[^])/gi, (escape, code: string) => {
    if (code.length > 1) return String.fromCharCode(parseInt(code.slice(1), 16));
    return ESCAPES[code] ?? (`"'\``.includes(code) ? code : escape);
  });
}

function withPlainHoles({ text, start, parts }: Term): string {
  return parts
    .filter(({ kind }) => kind === 'hole')
    .reduceRight((rest, hole) => rest.slice(0, hole.start - start) + spell(hole) + rest.slice(hole.end - start), text);
}
