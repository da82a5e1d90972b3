import { types } from 'node:util';
import { type Field, NULL, numberValue, OPAQUE, stringValue, UNDEFINED, type Value } from '../../model/values.ts';
import { outsideCase, state } from './state.ts';

const LIMITS = { depth: 4, items: 10, fields: 10, text: 240, shown: 3, iterated: 1000, getterFuel: 5000 };

export interface Lens {
  /** Text that holds the scratch copy's path would differ in the user's tree. */
  root: string;
  isPublic(name: string): boolean;
  /** Getters may change an object, so they are read only when no call follows. */
  withGetters: boolean;
}

export function primitiveValue(value: unknown): Value | undefined {
  if (typeof value === 'number') return numberValue(value);
  if (typeof value === 'string') return value.length <= LIMITS.text ? stringValue(value) : undefined;
  if (typeof value === 'boolean') return { kind: 'boolean', value };
  if (typeof value === 'bigint') return { kind: 'code', text: `${value}n`, of: 'bigint' };
  return value === null ? NULL : value === undefined ? UNDEFINED : undefined;
}

/** As much of a value as a test could state in a few lines. */
export function snapshot(value: unknown, lens: Lens, above: unknown[] = []): Value {
  if (typeof value === 'string' && value.includes(lens.root)) return OPAQUE;
  if (typeof value !== 'object' || value === null) return primitiveValue(value) ?? OPAQUE;
  if (above.length >= LIMITS.depth || above.includes(value) || types.isPromise(value)) return OPAQUE;
  const inner = (part: unknown): Value => snapshot(part, lens, [...above, value]);
  const listOf = (items: unknown[], of?: string): Value => {
    const isLong = items.length > LIMITS.items;
    if (isLong && of) return OPAQUE;
    const start = isLong ? items.slice(0, LIMITS.shown) : items;
    if (Object.keys(start).length < start.length) return OPAQUE;
    return {
      kind: 'list',
      items: Array.from(start, inner),
      ...(of && { of }),
      ...(isLong && { length: items.length }),
    };
  };
  const prototype: unknown = Object.getPrototypeOf(value);
  if (Array.isArray(value)) {
    const isPlain =
      prototype === Array.prototype && (value.length > LIMITS.items || Object.keys(value).length <= value.length);
    return listOf(value, isPlain ? undefined : 'iterable');
  }
  if (types.isDate(value))
    return isNaN(+value) ? OPAQUE : { kind: 'code', text: `new Date('${value.toISOString()}')`, of: 'date' };
  if (types.isRegExp(value)) return { kind: 'code', text: String(value), of: 'pattern' };
  if (prototype === Map.prototype || prototype === Set.prototype) {
    return listOf([...(value as Set<unknown>)], prototype === Map.prototype ? 'Map' : 'Set');
  }
  if (types.isTypedArray(value)) return value.length > LIMITS.items ? OPAQUE : listOf([...value], 'iterable');
  if (Symbol.iterator in value && 'next' in value) {
    return lens.withGetters && above.length === 0 ? listOf(drain(value as Iterable<unknown>), 'iterable') : OPAQUE;
  }
  return recordOf(value, lens, inner);
}

function drain(iterable: Iterable<unknown>): unknown[] {
  const items = [];
  for (const item of iterable) if (items.push(item) > LIMITS.iterated) break;
  return items;
}

function recordOf(object: object, lens: Lens, inner: (part: unknown) => Value): Value {
  const prototype = Object.getPrototypeOf(object) as object | null;
  const isPlain = prototype === Object.prototype;
  const own = Object.entries(Object.getOwnPropertyDescriptors(object)).filter(([, { enumerable }]) => enumerable);
  const inherited = isPlain || !prototype ? [] : Object.entries(Object.getOwnPropertyDescriptors(prototype));
  const readable = [...own, ...inherited.filter(([, { get }]) => get)].filter(
    ([name, { get }]) => (isPlain ? !name.startsWith('_') : lens.isPublic(name)) && (!get || lens.withGetters),
  );
  const names = [...(types.isNativeError(object) ? ['message'] : []), ...readable.map(([name]) => name)];
  const fields = [...new Set(names)].slice(0, LIMITS.fields).map((name): Field => [name, fieldOf(object, name, inner)]);
  const isWhole = isPlain && fields.length === Reflect.ownKeys(object).length;
  return {
    kind: 'record',
    fields,
    ...(!isWhole && { partial: true }),
    ...(!isPlain && prototype && { of: 'instance' }),
  };
}

/** A getter is no part of the case: it leaves no trace, and is passed over if it fails or looks at the world. */
function fieldOf(object: object, name: string, inner: (part: unknown) => Value): Value {
  const data = Object.getOwnPropertyDescriptor(object, name);
  if (data && !data.get) return inner(data.value);
  return outsideCase(LIMITS.getterFuel, () => {
    Object.assign(state, { mayRead: false, sensitive: false, unsteady: false, blocked: false });
    try {
      const value = inner(Reflect.get(object, name));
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
