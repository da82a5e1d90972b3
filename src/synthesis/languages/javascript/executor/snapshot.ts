import { types } from 'node:util';
import { type Field, NULL, numberValue, OPAQUE, stringValue, UNDEFINED, type Value } from '../../../model/values.ts';
import { PROBES } from './messages.ts';
import { outsideCase, state } from './state.ts';

const LIMITS = { depth: 4, items: 10, fields: 10, text: 240, shown: 3, getterFuel: 5000 };

const CONTAINERS = new Map<unknown, string>([
  [Map.prototype, 'Map'],
  [Set.prototype, 'Set'],
]);

export interface Lens {
  root: string;
  isPublic(name: string): boolean;
  /** Getters may change an object, so they are read only when no call follows. */
  withGetters: boolean;
  depth?: number;
}

type Inner = (part: unknown) => Value;

export function primitiveValue(value: unknown): Value | undefined {
  if (typeof value === 'number') return numberValue(value);
  if (typeof value === 'string') return value.length <= LIMITS.text ? stringValue(value) : undefined;
  if (typeof value === 'boolean') return { kind: 'boolean', value };
  if (typeof value === 'bigint') return { kind: 'code', text: `${value}n`, of: 'bigint' };
  return value === null ? NULL : value === undefined ? UNDEFINED : undefined;
}

/** As much of a value as a test could state in a few lines. */
export function snapshot(value: unknown, lens: Lens, above: unknown[] = []): Value {
  if (typeof value !== 'object' || value === null)
    return givesAway(value, lens) ? OPAQUE : (primitiveValue(value) ?? OPAQUE);
  if (above.length >= (lens.depth ?? LIMITS.depth) || above.includes(value)) return OPAQUE;
  const inner = (part: unknown): Value => snapshot(part, lens, [...above, value]);
  return builtInOf(value) ?? collectionOf(value, lens, above.length, inner) ?? recordOf(value, lens, inner);
}

/** Text that holds the scratch copy's path, or instrumented code, would differ in the user's tree. */
const givesAway = (value: unknown, { root }: Lens): boolean =>
  typeof value === 'string' && [root, PROBES, '/*heal:'].some((part) => value.includes(part));

function builtInOf(value: object): Value | undefined {
  if (types.isPromise(value)) return OPAQUE;
  if (types.isRegExp(value)) return { kind: 'code', text: String(value), of: 'pattern' };
  if (!types.isDate(value)) return undefined;
  return isNaN(+value) ? OPAQUE : { kind: 'code', text: `new Date('${value.toISOString()}')`, of: 'date' };
}

function collectionOf(value: object, lens: Lens, depth: number, inner: Inner): Value | undefined {
  if (!(Symbol.iterator in value)) return undefined;
  if (Array.isArray(value)) return listOf(value, inner, isPlainArray(value) ? undefined : 'iterable');
  const read = (): Value =>
    listOf(drain(value as Iterable<unknown>), inner, CONTAINERS.get(Object.getPrototypeOf(value)) ?? 'iterable');
  // Reading an iterator uses it up, so only a result is read.
  if ('next' in value) return lens.withGetters && depth === 0 ? read() : OPAQUE;
  // What a collection of the project's own holds says more than its fields do.
  const items = quietly(read);
  return items.kind === 'opaque' && !isBuiltInCollection(value) ? undefined : items;
}

const isBuiltInCollection = (value: object): boolean =>
  types.isTypedArray(value) || CONTAINERS.has(Object.getPrototypeOf(value));

const isPlainArray = (items: unknown[]): boolean =>
  Object.getPrototypeOf(items) === Array.prototype &&
  (items.length > LIMITS.items || Object.keys(items).length <= items.length);

function listOf(items: unknown[], inner: Inner, of?: string): Value {
  const isLong = items.length > LIMITS.items;
  const start = isLong ? items.slice(0, shownOf(items[0])) : items;
  if ((isLong && of) || Object.keys(start).length < start.length) return OPAQUE;
  return { kind: 'list', items: Array.from(start, inner), ...(of && { of }), ...(isLong && { length: items.length }) };
}

/** How many of a long run of such values are worth stating. */
const shownOf = (first: unknown): number => (typeof first === 'object' ? 1 : LIMITS.shown);

function drain(iterable: Iterable<unknown>): unknown[] {
  const items = [];
  for (const item of iterable) if (items.push(item) > LIMITS.items) break;
  return items;
}

function recordOf(object: object, lens: Lens, inner: Inner): Value {
  const prototype = Object.getPrototypeOf(object) as object | null;
  const isPlain = prototype === Object.prototype || (prototype === null && !types.isModuleNamespaceObject(object));
  const names = readableNames(object, isPlain, lens);
  const isTable = isPlain && names.length > LIMITS.fields * 2;
  const shown = isTable ? shownOf(Object.getOwnPropertyDescriptor(object, names[0] as string)?.value) : LIMITS.fields;
  const fields = names.slice(0, shown).map((name): Field => [name, fieldOf(object, name, inner)]);
  const isWhole = isPlain && fields.length === Reflect.ownKeys(object).length;
  return {
    kind: 'record',
    fields,
    ...(!isWhole && { partial: true }),
    ...(prototype !== Object.prototype && { of: prototype ? 'instance' : 'dictionary' }),
  };
}

/** Its public fields, and the getters of its class. */
function readableNames(object: object, isPlain: boolean, lens: Lens): string[] {
  const prototype = Object.getPrototypeOf(object) as object | null;
  const own = Object.entries(Object.getOwnPropertyDescriptors(object)).filter(([, { enumerable }]) => enumerable);
  const inherited = isPlain || !prototype ? [] : Object.entries(Object.getOwnPropertyDescriptors(prototype));
  const readable = [...own, ...inherited.filter(([, { get }]) => get)].filter(
    ([name, { get }]) => (isPlain ? !name.startsWith('_') : lens.isPublic(name)) && (!get || lens.withGetters),
  );
  return [...new Set([...(types.isNativeError(object) ? ['message'] : []), ...readable.map(([name]) => name)])];
}

function fieldOf(object: object, name: string, inner: Inner): Value {
  const data = Object.getOwnPropertyDescriptor(object, name);
  return data && !data.get ? inner(data.value) : quietly(() => inner(Reflect.get(object, name)));
}

/** A getter or iterator is no part of the case: it leaves no trace, and is passed over if it fails or looks at the world. */
function quietly(read: () => Value): Value {
  return outsideCase(LIMITS.getterFuel, () => {
    Object.assign(state, { mayRead: false, sensitive: false, unsteady: false, blocked: false });
    try {
      const value = read();
      return state.sensitive || state.unsteady || state.blocked ? OPAQUE : value;
    } catch {
      return OPAQUE;
    }
  });
}

/** What two runs have in common. */
export function common(one: Value, other: Value | undefined): Value {
  if (
    one.kind === 'list' &&
    other?.kind === 'list' &&
    one.items.length === other.items.length &&
    one.length === other.length
  ) {
    return { ...one, items: one.items.map((item, at) => common(item, other.items[at])) };
  }
  if (one.kind === 'record' && other?.kind === 'record') {
    const fields = new Map(other.fields);
    const partial = one.partial || fields.size !== one.fields.length;
    return {
      ...one,
      fields: one.fields.map(([name, field]) => [name, common(field, fields.get(name))]),
      ...(partial && { partial }),
    };
  }
  return JSON.stringify(one) === JSON.stringify(other) ? one : OPAQUE;
}
