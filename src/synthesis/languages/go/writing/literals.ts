// A term as Go source.
import type { Catalogue } from '../catalogue.ts';
import type { Term } from '../messages.ts';
import { nameOfValue, type Sample } from '../samples.ts';
import { helper, pkg, quoted } from '../source.ts';
import { typeOfArgument } from '../types.ts';

const MAX_INLINE = 72;
const UNTYPED: Partial<Record<Term['kind'], string>> = { int: 'int', float: 'float64', string: 'string', bool: 'bool' };

export const POINTER_HELPER = { key: helper('ptrTo'), source: `func ${helper('ptrTo')}[T any](v T) *T { return &v }` };

/** What stands around a literal. */
export interface Surroundings {
  catalogue: Catalogue;
  /** The variable that holds the term, if the test needs one. */
  variableFor(term: Term): string | undefined;
  /** The variable that holds the temporary folder. */
  folder: string;
}

/** For a place that has the term's type. */
export function sourceOf(term: Term, around: Surroundings): string {
  return around.variableFor(term) ?? spelled(term, around);
}

/** For a place that takes its type from the source, as after `:=`. */
export function typedSourceOf(term: Term, around: Surroundings): string {
  const source = spelled(term, around);
  const { kind, type } = term;
  const isConstant = UNTYPED[kind] !== undefined && /^([-\d"`]|true$|false$)/.test(source) && !source.includes(' * «');
  if (kind === 'zero') return `${/^\w+$|^\[|^map/.test(type) ? type : `(${type})`}(nil)`;
  if (source.startsWith("'") ? type !== 'rune' : isConstant && UNTYPED[kind] !== type) return `${type}(${source})`;
  return kind === 'float' && /^-?\d+$/.test(source) ? `${source}.0` : source;
}

export function spelled(term: Term, around: Surroundings): string {
  const { kind, type, text = '', items = [] } = term;
  const { types, shapes, callables } = around.catalogue;
  switch (kind) {
    case 'zero':
      return 'nil';
    case 'sample':
      return (shapes.samples.get(text) as Sample).source;
    case 'reader':
      return `${pkg('strings')}.NewReader(${quoted(text)})`;
    case 'path':
      return text ? `${pkg('path/filepath')}.Join(${around.folder}, ${quoted(text)})` : around.folder;
    case 'made': {
      const signature = callables.get(text)?.go.signature;
      const args = items.map((item, at) => heldIn(item, (signature && typeOfArgument(signature, at)) ?? '', around));
      return `${text}(${args.join(', ')})`;
    }
    case 'fake':
    case 'struct':
    case 'list':
    case 'map':
      return (types.baseOf(type) === type ? type : `&${types.baseOf(type)}`) + bracesOf(term, around);
    default:
      return types.baseOf(type) === type ? scalarOf(term, around) : pointerTo(term, around);
  }
}

/** In an interface, a number needs its point to be a float. */
function heldIn(term: Term, place: string, around: Surroundings): string {
  const source = sourceOf(term, around);
  return term.kind === 'float' && place !== term.type && /^-?\d+$/.test(source) ? `${source}.0` : source;
}

function scalarOf({ kind, type, text = '' }: Term, { catalogue: { types } }: Surroundings): string {
  if (types.isBytes(type)) return `${type}(${quoted(text)})`;
  const char = /^(rune|byte)$/.test(type) && Number(text) < 127 ? String.fromCharCode(Math.max(0, Number(text))) : '';
  if (/^(?!['\\])[ -~]$/.test(char)) return `'${char}'`;
  return nameOfValue(text, type, types) ?? (kind === 'string' ? quoted(text) : text);
}

function pointerTo(term: Term, around: Surroundings): string {
  const { types, version } = around.catalogue;
  const inner = { ...term, type: types.baseOf(term.type) };
  const value = typedSourceOf(inner, around);
  if (version >= 26) return `new(${value})`;
  return version >= 18 ? `${POINTER_HELPER.key}(${value})` : `&[]${inner.type}{${value}}[0]`;
}

function bracesOf({ kind, type, names = [], items = [] }: Term, around: Surroundings): string {
  const { types } = around.catalogue;
  const { key = '', elem = '', fields = [] } = types.of(types.baseOf(type));
  // An element's type is understood.
  const element = (item: Term, place: string): string =>
    item.type === place && /^(struct|list|map)$/.test(item.kind) && !around.variableFor(item)
      ? bracesOf(item, around)
      : heldIn(item, place, around);
  const parts = items.flatMap((item, at) => {
    if (kind === 'list') return element(item, elem);
    if (kind === 'map') return at % 2 === 0 ? `${element(item, key)}: ${element(items[at + 1] as Term, elem)}` : [];
    return `${names[at]}: ${heldIn(item, fields.find(({ name }) => name === names[at])?.type ?? '', around)}`;
  });
  return braced(parts);
}

/** gofmt indents it. */
export function braced(parts: string[], most = MAX_INLINE): string {
  const inline = parts.join(', ');
  const isShort = inline.replace(/«.*?(\w+)»/g, '$1').length <= most && !inline.includes('\n');
  return isShort ? `{${inline}}` : `{\n${parts.map((part) => `${part},\n`).join('')}}`;
}
