// Holds the search's values to their types. What would not compile has no term.
import type { Case } from '../../model/cases.ts';
import type { Call, Value } from '../../model/values.ts';
import type { Catalogue } from './catalogue.ts';
import type { Plan, PlannedCall, Term } from './messages.ts';
import { recordedParameter } from './shapes.ts';
import { TYPES } from './source.ts';
import { typeOfArgument } from './types.ts';

const allOf = <Item>(items: (Item | undefined)[]): Item[] | undefined =>
  items.includes(undefined) ? undefined : (items as Item[]);

export const termsIn = (term: Term): Term[] => [term, ...(term.items ?? []).flatMap(termsIn)];

export function planOf({ setting, calls }: Case, catalogue: Catalogue): Plan | undefined {
  const planned = allOf(calls.map((call) => plannedCall(call, catalogue)));
  const fixtures = (wanted: string): [string, string | null][] =>
    setting.flatMap(({ kind, name, value }) =>
      kind === wanted ? [[name, value.kind === 'string' ? value.value : null]] : [],
    );
  const files = Object.fromEntries(fixtures('file').map(([name, text]) => [name, text ?? '']));
  const hasFolder = setting.some(({ kind }) => kind === 'folder');
  // A recorder and a buffer are looked at after the last call.
  const isWatched = planned?.slice(0, -1).some(({ args }) => args.some(({ kind }) => kind === 'recorder'));
  if (!planned || isWatched || /\\ud[89a-f]/i.test(JSON.stringify([planned, setting]))) return undefined;
  return { calls: planned, variables: Object.fromEntries(fixtures('variable')), hasFolder, files };
}

function plannedCall({ callee, on, args }: Call, catalogue: Catalogue): PlannedCall | undefined {
  const { go, serves, expression } = catalogue.of(callee);
  const given = args.slice(serves ? 1 : 0);
  const request = serves && args[0] ? catalogue.requests.planned(args[0]) : undefined;
  const { params, isVariadic } = go.signature;
  const terms: (Term | undefined)[] = [];
  for (let at = 0; given.length > 0 || at < params.length - Number(isVariadic); at++) {
    const type = typeOfArgument(go.signature, at);
    if (type === undefined) return undefined;
    terms.push(type === TYPES.writer ? { kind: 'writer', type } : argumentOf(given.shift(), type, catalogue));
  }
  const all = allOf(terms);
  if (!all || (serves && !request) || all.filter(({ kind }) => kind === 'recorder').length > 1) return undefined;
  return { callee: expression === undefined ? '' : (callee.source as string), on, args: all, request };
}

function argumentOf(value: Value | undefined, type: string, catalogue: Catalogue): Term | undefined {
  if (value?.kind === 'recorder') {
    const index = recordedParameter(type, catalogue.types);
    return index >= 0 ? { kind: 'recorder', type, text: String(index) } : undefined;
  }
  const request = value && type === TYPES.request && catalogue.requests.planned(value);
  return request ? { kind: 'request', type, request } : value && termOf(value, type, catalogue);
}

export function termOf(value: Value, type: string, catalogue: Catalogue): Term | undefined {
  const { types } = catalogue;
  if (value.kind === 'null') return types.canBeNil(type) ? { kind: 'zero', type } : undefined;
  if (value.kind === 'made') return madeTerm(value.call, type, catalogue);
  if (!types.isNameable(type) || type === TYPES.request) return undefined;
  const base = types.baseOf(type);
  const sample = value.kind === 'code' && sampleTerm(value.text, type, catalogue);
  if (sample) return sample;
  if (base !== type) {
    const inner = /^(basic|struct)$/.test(types.of(base).kind) ? termOf(value, base, catalogue) : undefined;
    return inner && inner.kind !== 'made' ? { ...inner, type } : undefined;
  }
  if (types.of(type).kind === 'interface') return heldTerm(value, type, catalogue);
  if (value.kind === 'list') return listTerm(value, type, catalogue);
  return value.kind === 'record' ? structTerm(value, type, catalogue) : scalarTerm(value, type, catalogue);
}

function sampleTerm(text: string, type: string, { shapes }: Catalogue): Term | undefined {
  return shapes.samplesFor(type).some(({ key }) => key === text) ? { kind: 'sample', type, text } : undefined;
}

function madeTerm(call: Call, type: string, catalogue: Catalogue): Term | undefined {
  const { go, isLiteral, serves } = catalogue.of(call.callee);
  const made = go.signature.results.join() === type && !serves ? plannedCall(call, catalogue) : undefined;
  if (!made || made.args.some(({ kind }) => /^(writer|request|recorder)$/.test(kind))) return undefined;
  return isLiteral ? made.args[0] : { kind: 'made', type, text: made.callee, items: made.args };
}

function heldTerm(value: Value, type: string, catalogue: Catalogue): Term | undefined {
  const { types, shapes } = catalogue;
  if (type === TYPES.reader) return value.kind === 'string' ? { kind: 'reader', type, text: value.value } : undefined;
  if (types.isEmptyInterface(type)) {
    const held = typeOfLiteral(value, types.any);
    return held ? termOf(value, held, catalogue) : undefined;
  }
  const isFaked = value.kind === 'record' && !value.of && shapes.samplesFor(type).length === 0;
  const fake = isFaked ? shapes.fakeFor(type) : undefined;
  const struct = fake && termOf(value, fake.key, catalogue);
  return struct ? { ...struct, kind: 'fake', type: types.pointerTo(fake.key), text: fake.key } : undefined;
}

/** The type that it has where any type will do. */
export function typeOfLiteral(value: Value, any: string): string | undefined {
  if (value.kind === 'number') return /^-?\d+$/.test(value.text) ? 'int' : 'float64';
  if (value.kind === 'list') return value.of === 'map' ? `map[string]${any}` : `[]${any}`;
  return value.kind === 'string' ? 'string' : value.kind === 'boolean' ? 'bool' : undefined;
}

function listTerm(value: Value & { kind: 'list' }, type: string, catalogue: Catalogue): Term | undefined {
  const { kind, key = '', elem = '', length = 0 } = catalogue.types.of(type);
  if (value.length !== undefined) return undefined;
  if (kind !== 'map') {
    const items = allOf(value.items.map((item) => termOf(item, elem, catalogue)));
    return items && (kind === 'slice' || (kind === 'array' && items.length === length))
      ? { kind: 'list', type, items }
      : undefined;
  }
  const pairs = allOf(
    value.items.map((pair) =>
      pair.kind === 'list' && pair.items.length === 2
        ? allOf(pair.items.map((part, at) => termOf(part, at === 0 ? key : elem, catalogue)))
        : undefined,
    ),
  );
  // A literal may not repeat a key.
  const isDistinct = new Set(pairs?.map(([first]) => JSON.stringify(first))).size === pairs?.length;
  return pairs && isDistinct ? { kind: 'map', type, items: pairs.flat() } : undefined;
}

function structTerm(value: Value & { kind: 'record' }, type: string, catalogue: Catalogue): Term | undefined {
  const { kind, fields = [] } = catalogue.types.of(type);
  const given = new Map(value.fields);
  const declared = fields.filter(({ name }) => given.has(name));
  const isSealed = fields.length === 0 && type.startsWith('«') && !value.of;
  if (kind !== 'struct' || value.partial || isSealed || declared.length < value.fields.length) return undefined;
  const items = allOf(declared.map((field) => termOf(given.get(field.name) as Value, field.type, catalogue)));
  return items && { kind: 'struct', type, names: declared.map(({ name }) => name), items };
}

function scalarTerm(value: Value, type: string, { types, shapes }: Catalogue): Term | undefined {
  const { basic = types.isBytes(type) ? 'string' : '' } = types.of(type);
  const constant = value.kind === 'code' ? shapes.valueOfConstant(value.text, type) : undefined;
  if (constant !== undefined) return { kind: basic === 'string' ? 'string' : 'int', type, text: constant };
  if (value.kind === 'boolean') return basic === 'bool' ? { kind: 'bool', type, text: String(value.value) } : undefined;
  if (value.kind === 'path') return type === 'string' ? { kind: 'path', type, text: value.name } : undefined;
  if (value.kind === 'string') return basic === 'string' ? { kind: 'string', type, text: value.value } : undefined;
  if (value.kind !== 'number' || !isInRange(value.text, basic)) return undefined;
  return { kind: basic.startsWith('float') ? 'float' : 'int', type, text: value.text };
}

function isInRange(text: string, basic: string): boolean {
  if (basic.startsWith('float')) return Math.abs(Number(text)) < 1e30 && text !== '-0';
  const [, unsigned, bits] = /^(u?)int(\d*)$/.exec(basic) ?? [];
  if (unsigned === undefined || !/^(0|-?[1-9]\d*)$/.test(text)) return false;
  const limit = 2 ** Math.min(53, Number(bits || 64) - (unsigned ? 0 : 1));
  return (unsigned ? 0 : -limit) <= Number(text) && Number(text) < limit;
}
