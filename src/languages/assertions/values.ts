// What a term stands for: not its result, which only running it would give, but where that result comes from.
import type { LexicalScope, LexicalScopes } from './scopes.ts';
import { type Primitive, type Routine, UNKNOWN } from './terms.ts';

/** `global` is a name that nothing in sight declares; `hidden` is test code that could not be read. */
export type Origin = 'production' | 'package' | 'global' | 'hidden' | 'local';

/** A lowered file of test code. */
export interface LoweredFile {
  path: string;
  scopes: LexicalScopes;
  top: LexicalScope;
}

/** One run of a scope. */
export interface Frame {
  file: LoweredFile;
  scope: LexicalScope;
  parent?: Frame;
  values: Map<string, Symbolic>;
  /** For each variable, the innermost guard at its last assignment. */
  assignedUnder?: Map<string, Symbolic | undefined>;
}

export interface Symbolic {
  is: 'literal' | 'collection' | 'function' | 'class' | 'module' | 'root' | 'member' | 'call' | 'operation';
  /** A member's name, an operator, or for a call the name that was called. */
  name: string;
  /** How it was reached, whatever variables it passed through: `vitest.expect().not.toBe`. */
  path: string;
  /** Equal for two readings of the same thing. */
  key: string;
  origin: Origin;
  /** A member's owner, or a call's callee. */
  of?: Symbolic;
  /** Elements, arguments, operands or base classes. */
  parts: Symbolic[];
  keys?: (string | undefined)[];
  literal?: Primitive;
  routine?: Routine;
  /** What a function closes over, or what holds the members of a class or module. */
  frame?: Frame;
  self?: Symbolic;
  /** The production file that it comes from. */
  file?: string;
  /** Nothing uses the result of this call. */
  discarded?: boolean;
  /** Other code may have changed it. */
  varies?: boolean;
  /** How many calls had been made when it was read. */
  moment?: number;
  /** For a collection, how many guards stood around it when it was made. */
  guards?: number;
  /** The text of production code, or what a stub was told to give. */
  holds?: 'source' | 'canned';
}

const LONGEST_PATH = 240;
let serial = 0;

export function createValue(is: Symbolic['is'], name: string, more: Partial<Symbolic> = {}): Symbolic {
  return { is, name, path: name, key: `#${serial++}`, origin: 'local', parts: [], ...more };
}

export const literalValue = (literal: Primitive): Symbolic => createValue('literal', '', { literal });
export const claim = (operator: string, ...parts: (Symbolic | undefined)[]): Symbolic =>
  createValue('operation', operator, { path: '', parts: parts.filter((part) => part !== undefined) });
export const not = (value: Symbolic): Symbolic => claim('!', value);
export const canned = (value: Symbolic): Symbolic => ({ ...claim('gives', value), holds: 'canned' });
export const unknownValue = (...parts: Symbolic[]): Symbolic => claim(UNKNOWN, ...parts);

export function rootValue(name: string, origin: Origin, file?: string): Symbolic {
  return createValue('root', name, { key: name, origin, file });
}

export function memberValue(of: Symbolic, name: string, moment?: number): Symbolic {
  const { origin, file } = of;
  const key = name === '[]' ? `#${serial++}` : `${of.key}.${name}`;
  return createValue('member', name, { of, origin, file, moment, key, path: extend(of.path, `.${name}`) });
}

export function callValue(of: Symbolic, parts: Symbolic[], keys?: Symbolic['keys']): Symbolic {
  return createValue('call', of.name, {
    of,
    parts,
    keys,
    origin: of.origin,
    file: of.file,
    path: extend(of.path, '()'),
  });
}

function extend(path: string, step: string): string {
  return path.length < LONGEST_PATH ? path + step : `${path.slice(0, 80)}…${path.slice(-80)}${step}`;
}

export function keyword(value: Symbolic | undefined, key: string): Symbolic | undefined {
  return value?.parts[value.keys?.indexOf(key) ?? -1];
}

export function positional(call: Symbolic): Symbolic[] {
  return call.parts.filter((_, at) => call.keys?.[at] === undefined);
}

export function textOf(value: Symbolic | undefined): string | undefined {
  return typeof value?.literal === 'string' ? value.literal : undefined;
}

/** The value, then what it is a member or a call of, down to the root. */
export function chainOf(value: Symbolic): Symbolic[] {
  const chain: Symbolic[] = [];
  for (let link: Symbolic | undefined = value; link; link = link.of) chain.push(link);
  return chain;
}

export function rootOf(value: Symbolic): Symbolic {
  return value.of ? rootOf(value.of) : value;
}

type Test = (value: Symbolic) => unknown;

/** The value and all that it was made from, without entering those for which `stopAt` holds. */
export function madeFrom(start: Symbolic, stopAt?: Test): Symbolic[] {
  const seen = new Set([start]);
  for (const value of seen) {
    if (stopAt?.(value)) continue;
    if (value.of) seen.add(value.of);
    for (const part of value.parts) seen.add(part);
  }
  return [...seen];
}

export function findIn(start: Symbolic, wanted: Test, stopAt?: Test): Symbolic | undefined {
  return wanted(start) ? start : madeFrom(start, stopAt).find(wanted);
}

/** The class and all that it inherits from, as far as they can be seen. */
export function lineageOf(type: Symbolic): Symbolic[] {
  return [type, ...(type.is === 'class' ? type.parts.flatMap(lineageOf) : [])];
}
