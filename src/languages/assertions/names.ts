// From a name to its value: through scopes, imports and classes.
import path from 'node:path';
import { aside, isOwnDouble, type Run } from './run.ts';
import type { Definition, Scope, Variable } from './scopes.ts';
import { exportName, type Import, WILDCARD } from './terms.ts';
import {
  canned,
  createValue,
  type Frame,
  keyword,
  memberValue,
  rootValue,
  type TestFile,
  unknownValue,
  type Value,
} from './values.ts';

export function frameFor(scope: Scope, parent: Frame): Frame {
  return { file: parent.file, scope, parent, values: new Map() };
}

export function topFrame(run: Run, file: TestFile): Frame {
  let frame = run.topFrames.get(file);
  if (!frame) run.topFrames.set(file, (frame = { file, scope: file.top, values: new Map() }));
  return frame;
}

export function lookUp(run: Run, name: string, frame: Frame): Value {
  const value = find(run, name, frame);
  if (value) return value;
  const mayHide = (module: Value): boolean =>
    module.origin !== 'production' &&
    module.origin !== 'local' &&
    (module.origin === 'global' || !run.dialect.isHarmless(module));
  return rootValue(
    name,
    framesAround(frame).some((around) => wildcards(run, around).some(mayHide)) ? 'hidden' : 'global',
  );
}

export function find(run: Run, name: string, frame: Frame): Value | undefined {
  const frames = framesAround(frame);
  for (const around of frames) {
    // Where methods name their object, the members of a class are not in scope inside them.
    const value =
      around !== frame && around.scope.owner && run.dialect.explicitSelf ? undefined : own(run, name, around);
    if (value) return value;
  }
  const wide = frames.flatMap((around) => wildcards(run, around));
  return firstOf(run.dialect.explicitSelf ? wide : [...wide, ...neighbours(run, frame.file, name)], (module) =>
    declared(run, module, name),
  );
}

/** Those that hold the word are the only ones worth parsing. */
export function neighbours(run: Run, file: TestFile, name: string): Value[] {
  const paths = run.dialect.neighbours?.(file.path, run.library.files) ?? [];
  const mayDeclare = (other: string): boolean =>
    other !== file.path && run.library.wordsIn(other).has(name.replace('.', ''));
  return paths.filter(mayDeclare).map((other) => moduleAt(run, other, other));
}

export function firstOf<Item>(items: Item[], read: (item: Item) => Value | undefined): Value | undefined {
  for (const item of items) {
    const value = read(item);
    if (value) return value;
  }
  return undefined;
}

export function framesAround(frame: Frame): Frame[] {
  return frame.parent ? [frame, ...framesAround(frame.parent)] : [frame];
}

function own(run: Run, name: string, frame: Frame): Value | undefined {
  const variable = frame.scope.variables.get(name);
  const value = frame.values.get(name) ?? (variable && workOut(run, variable, frame));
  if (!value || !variable) return value;
  frame.values.set(name, value);
  const isFresh =
    !variable.shared && frame.assignedUnder?.has(name) && frame.assignedUnder.get(name) === run.guards.at(-1);
  if (!variable.steady && !isFresh) {
    if (value.is === 'collection') value.varies = true;
    return { ...value, varies: true, moment: run.moment };
  }
  // What a module exports may change between two readings.
  return value.of?.is === 'root' && !frame.parent ? { ...value, moment: run.moment } : value;
}

/** The value of a variable whose definition the reading has not passed: an outer one, or a hoisted function. */
function workOut(run: Run, variable: Variable, frame: Frame): Value | undefined {
  const { definitions } = variable;
  const definition = definitions.findLast(({ value }) => value.is !== 'literal') ?? definitions[0];
  if (!definition) return rootValue('<parameter>', 'hidden');
  const value = valueOf(run, definition, frame);
  return value && definitions.length > 1 ? { ...value, varies: true } : value;
}

function valueOf(run: Run, definition: Definition, home: Frame): Value | undefined {
  if (run.pending.has(definition)) return undefined;
  const within = (scope: Scope): Frame =>
    scope === home.scope || !scope.parent ? home : frameFor(scope, within(scope.parent));
  run.pending.add(definition);
  const value = aside(run, () =>
    follow(run, run.evaluate(definition.value, within(definition.scope)), definition.path),
  );
  run.pending.delete(definition);
  return value;
}

function wildcards(run: Run, frame: Frame): Value[] {
  const definitions = frame.scope.variables.get(WILDCARD)?.definitions ?? [];
  return definitions.flatMap((definition, at) => {
    const value = frame.values.get(WILDCARD + at) ?? valueOf(run, definition, frame);
    if (value) frame.values.set(WILDCARD + at, value);
    return value ?? [];
  });
}

export function follow(run: Run, value: Value, steps: string[]): Value {
  return steps.reduce((owner, name) => memberOf(run, owner, name), value);
}

export function memberOf(run: Run, owner: Value, name: string): Value {
  if (name === 'default' && owner.is === 'root') return owner;
  const plain = memberValue(owner, name, run.moment);
  const stored = run.stored.get(plain.key);
  if (isOwnDouble(run, owner)) {
    const given = keyword(owner, name);
    if (stored?.holds === 'canned') return stored;
    if (!stored && given?.is === 'literal') return canned(given);
  }
  if (stored)
    return { ...stored, holds: stored.holds === 'canned' ? undefined : stored.holds, varies: true, moment: run.moment };
  const found = declared(run, owner, name);
  if (found) return found;
  if (owner.is === 'module') return name === 'default' ? owner : { ...plain, origin: missingFrom(run, owner) };
  const element = owner.is === 'collection' ? owner.parts[owner.keys?.indexOf(name) ?? -1] : undefined;
  // What the literal does not spell out comes from its prototype.
  if (owner.is === 'collection' && !element && !/^(length|\d+|\[\])$/.test(name)) return { ...plain, varies: true };
  // A literal stays a member, so that it is settled only for as long as its collection is.
  const isPlain = !element || element.is === 'literal' || element.is === 'collection' || element.is === 'operation';
  return isPlain ? plain : { ...element, moment: run.moment };
}

/** A name that a test module does not declare may be one that it passes on. */
function missingFrom(run: Run, module: Value): Value['origin'] {
  const passedOn = module.frame ? wildcards(run, module.frame) : [];
  return passedOn.find(({ origin }) => origin !== 'local')?.origin ?? 'hidden';
}

/** What a test module, a class or one of its objects declares under this name. */
export function declared(run: Run, owner: Value, name: string): Value | undefined {
  const holder = owner.is === 'call' && owner.of?.is === 'class' ? owner.of : owner;
  const { frame } = holder;
  const visit = `${frame?.file.path}:${frame?.scope.routine.start}:${name}`;
  if (!frame || holder.is === 'function' || run.pending.has(visit)) return undefined;
  run.pending.add(visit);
  const value = holder.is === 'class' ? ofClass(run, holder, frame, name) : ofModule(run, frame, name);
  run.pending.delete(visit);
  if (!value || holder.is !== 'class') return value;
  return value.is === 'function'
    ? { ...value, self: owner === holder ? undefined : owner }
    : { ...value, varies: true, key: owner === holder ? value.key : `${owner.key}.${name}`, moment: run.moment };
}

function ofClass(run: Run, { parts }: Value, frame: Frame, name: string): Value | undefined {
  return own(run, name, frame) ?? firstOf(parts, (base) => declared(run, base, name));
}

function ofModule(run: Run, frame: Frame, name: string): Value | undefined {
  const value = own(run, exportName(name), frame) ?? own(run, name, frame);
  if (value) return value;
  const whole = own(run, exportName('default'), frame);
  if (whole?.keys?.includes(name)) return memberOf(run, whole, name);
  return firstOf([...(whole ? [whole] : []), ...wildcards(run, frame)], (module) => declared(run, module, name));
}

export function load(run: Run, { specifier, taken }: Import, importer: string): Value {
  const files = run.library.resolve(importer, specifier);
  const module = moduleOf(run, files, taken?.from ?? specifier, importer);
  if (!taken) return module;
  const isModule = files.some((file) => file.replace(/(\/(__init__|mod))?\.\w+$/, '').endsWith(`/${taken.name}`));
  if (module.is !== 'root')
    return declared(run, module, taken.name) ?? (isModule ? module : memberOf(run, module, taken.name));
  const value = memberOf(run, module, taken.name);
  // Patching the module later leaves this name as it is.
  return isModule ? value : { ...value, key: `${value.key} as imported` };
}

function moduleOf(run: Run, files: string[], name: string, importer: string): Value {
  const { library, dialect } = run;
  const source = files.find((file) => library.roleOf(file) !== 'test' && !dialect.supportFiles?.test(file));
  if (source) {
    const module = rootValue(name, 'production', source);
    return /\?raw\b/.test(name) && library.roleOf(source) === 'source' ? { ...module, holds: 'source' } : module;
  }
  if (files.length > 0) return union(files.map((file) => moduleAt(run, file, name)));
  if (!name.startsWith('.')) return rootValue(name, 'package');
  const guess = path.posix.join(path.posix.dirname(importer), name.includes('/') ? name : '', 'index.js');
  return rootValue(name, library.roleOf(guess) === 'test' ? 'hidden' : 'production');
}

function moduleAt(run: Run, path: string, name: string): Value {
  const file = path === run.file.path ? run.file : run.library.helperFile(path, run.parsed, run.dialect);
  return file ? createValue('module', name, { key: path, frame: topFrame(run, file) }) : rootValue(name, 'hidden');
}

/** A package of several files reads like a class with each of them as a base. */
function union([first = unknownValue(), ...rest]: Value[]): Value {
  return rest.length === 0 || !first.frame ? first : { ...first, is: 'class', parts: rest };
}
