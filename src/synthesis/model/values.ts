/** Something that a test can call or read. It describes itself, so an executor that was restarted still knows it. */
export interface Callee {
  /** The last four need a receiver: `invoke` calls a function that an earlier call returned. */
  kind: 'function' | 'construct' | 'constant' | 'method' | 'get' | 'set' | 'invoke';
  /** The file that exports it. Members have none. */
  module?: string;
  /** From the module's exports, or a member's name alone. */
  path: string[];
  /** The language's own note of where it is declared. */
  source?: string;
}

export interface Call {
  callee: Callee;
  /** The index of the earlier call whose result receives this one. */
  on?: number;
  args: Value[];
}

/** An input or a result, in any language. It is plain JSON, so that it crosses to an executor as it is. */
export type Value =
  /** As text, which keeps `NaN`, `Infinity`, `-0` and the point in `1.0`. */
  | { kind: 'number'; text: string }
  | { kind: 'string'; value: string }
  | { kind: 'boolean'; value: boolean }
  | { kind: 'null' | 'undefined' }
  /** `of` names a container other than the language's plain list. With `length`, the items are only its start. */
  | { kind: 'list'; items: Value[]; of?: string; length?: number }
  /** With `partial`, it is an instance or a large record, and only these fields are known. */
  | { kind: 'record'; fields: Field[]; partial?: boolean; of?: string }
  /** An expression that needs no import: a callback, a pattern, a date. `of` is its sort, as shapes name it. */
  | { kind: 'code'; text: string; of: string }
  /** Only in inputs: what a constructor, factory or constant of the project gives. */
  | { kind: 'made'; call: Call; type: string }
  /** Only in inputs: a place in the case's temporary folder, as text or as the language's own type of path. */
  | { kind: 'path'; name: string; isText: boolean }
  /** Only as an argument: a callback that collects the first argument of each call, or `all`, to be observed. */
  | { kind: 'recorder'; all?: boolean }
  /** Only in results: what cannot be written down, or differs from run to run. */
  | { kind: 'opaque' };

export type Field = [name: string, value: Value];

export const UNDEFINED: Value = { kind: 'undefined' };
export const NULL: Value = { kind: 'null' };
export const OPAQUE: Value = { kind: 'opaque' };

export const numberValue = (value: number): Value => ({
  kind: 'number',
  text: Object.is(value, -0) ? '-0' : String(value),
});

export const stringValue = (value: string): Value => ({ kind: 'string', value });

export const isAbsent = ({ kind }: Value): boolean => kind === 'undefined' || kind === 'null';
export const listValue = (items: Value[], of?: string): Value => ({ kind: 'list', items, ...(of && { of }) });

export const keyOf = (data: unknown): string => JSON.stringify(data);

export function partsOf(value: Value): Value[] {
  if (value.kind === 'list') return value.items;
  if (value.kind === 'record') return value.fields.map(([, field]) => field);
  return value.kind === 'made' ? value.call.args : [];
}

export function withPart(value: Value, index: number, part: Value): Value {
  if (value.kind === 'list') return { ...value, items: value.items.with(index, part) };
  if (value.kind === 'made') return { ...value, call: { ...value.call, args: value.call.args.with(index, part) } };
  if (value.kind !== 'record') return value;
  return { ...value, fields: value.fields.map((field, at) => (at === index ? [field[0], part] : field)) };
}

export function leavesOf(value: Value): Value[] {
  const parts = partsOf(value);
  return parts.length > 0 ? parts.flatMap(leavesOf) : [value];
}
