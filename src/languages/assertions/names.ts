// From a name to its value: through scopes, modules and classes.
import { aside, isOwnDouble, type Run } from './run.ts';
import type { Definition, LexicalScope, Variable } from './scopes.ts';
import { exportName, WILDCARD } from './terms.ts';
import {
  canned,
  createValue,
  type Frame,
  keyword,
  memberValue,
  rootValue,
  type LoweredFile,
  type Symbolic,
} from './values.ts';

export function frameFor(scope: LexicalScope, parent: Frame): Frame {
  return { file: parent.file, scope, parent, values: new Map() };
}

export function topFrame(run: Run, file: LoweredFile): Frame {
  let frame = run.topFrames.get(file);
  if (!frame) run.topFrames.set(file, (frame = { file, scope: file.top, values: new Map() }));
  return frame;
}

export function lookUp(run: Run, name: string, frame: Frame): Symbolic {
  const value = find(run, name, frame);
  if (value) return value;
  const mayHide = (module: Symbolic): boolean =>
    module.origin !== 'production' &&
    module.origin !== 'local' &&
    (module.origin === 'global' || !run.dialect.isHarmless(module));
  return rootValue(
    name,
    framesAround(frame).some((around) => wildcards(run, around).some(mayHide)) ? 'hidden' : 'global',
  );
}

export function find(run: Run, name: string, frame: Frame): Symbolic | undefined {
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
export function neighbours(run: Run, file: LoweredFile, name: string): Symbolic[] {
  const paths = run.dialect.neighbours?.(file.path, run.codebase.files, name) ?? [];
  const mayDeclare = (other: string): boolean =>
    other !== file.path && run.codebase.wordsIn(other).has(name.replace(/[.!]/, ''));
  return paths.filter(mayDeclare).map((other) => moduleAt(run, other, other));
}

export function firstOf<Item>(items: Item[], read: (item: Item) => Symbolic | undefined): Symbolic | undefined {
  for (const item of items) {
    const value = read(item);
    if (value) return value;
  }
  return undefined;
}

export function framesAround(frame: Frame): Frame[] {
  return frame.parent ? [frame, ...framesAround(frame.parent)] : [frame];
}

function own(run: Run, name: string, frame: Frame): Symbolic | undefined {
  const variable = frame.scope.variables.get(name);
  const value = frame.values.get(name) ?? (variable && workOut(run, variable, frame));
  if (!value || !variable) return value;
  frame.values.set(name, value);
  if (mayHaveChanged(run, name, variable, frame)) {
    if (value.is === 'collection') value.varies = true;
    return { ...value, varies: true, moment: run.moment };
  }
  // What a module exports may change between two readings.
  return value.of?.is === 'root' && !frame.parent ? { ...value, moment: run.moment } : value;
}

/** An assignment holds for as long as the reading stays under the guard where it was made. */
function mayHaveChanged(
  { guards }: Run,
  name: string,
  { steady, shared }: Variable,
  { assignedUnder }: Frame,
): boolean {
  const isFresh = !shared && assignedUnder?.has(name) && assignedUnder.get(name) === guards.at(-1);
  return !steady && !isFresh;
}

/** The value of a variable whose definition the reading has not passed: an outer one, or a hoisted function. */
function workOut(run: Run, variable: Variable, frame: Frame): Symbolic | undefined {
  const { definitions } = variable;
  const definition = definitions.findLast(({ value }) => value.is !== 'literal') ?? definitions[0];
  if (!definition) return rootValue('<parameter>', 'hidden');
  const value = valueOf(run, definition, frame);
  return value && definitions.length > 1 ? { ...value, varies: true } : value;
}

function valueOf(run: Run, definition: Definition, home: Frame): Symbolic | undefined {
  if (run.pending.has(definition)) return undefined;
  const within = (scope: LexicalScope): Frame =>
    scope === home.scope || !scope.parent ? home : frameFor(scope, within(scope.parent));
  run.pending.add(definition);
  const value = aside(run, () =>
    follow(run, run.evaluate(definition.value, within(definition.scope)), definition.path),
  );
  run.pending.delete(definition);
  return value;
}

function wildcards(run: Run, frame: Frame): Symbolic[] {
  const definitions = frame.scope.variables.get(WILDCARD)?.definitions ?? [];
  return definitions.flatMap((definition, at) => {
    const value = frame.values.get(WILDCARD + at) ?? valueOf(run, definition, frame);
    if (value) frame.values.set(WILDCARD + at, value);
    return value ?? [];
  });
}

export function follow(run: Run, value: Symbolic, steps: string[]): Symbolic {
  return steps.reduce((owner, name) => memberOf(run, owner, name), value);
}

export function memberOf(run: Run, owner: Symbolic, name: string): Symbolic {
  if (name === 'default' && owner.is === 'root') return owner;
  const plain = memberValue(owner, name, run.moment);
  const known = storedAt(run, owner, plain) ?? declared(run, owner, name);
  if (known) return known;
  if (owner.is === 'module') return name === 'default' ? owner : { ...plain, origin: missingFrom(run, owner) };
  return owner.is === 'collection' ? elementOf(owner, plain) : plain;
}

/** What the test assigned to the member, or gave its double for it. */
function storedAt(run: Run, owner: Symbolic, { key, name }: Symbolic): Symbolic | undefined {
  const stored = run.stored.get(key);
  const isUntouched = isOwnDouble(run, owner);
  if (!stored) {
    const given = isUntouched ? keyword(owner, name) : undefined;
    return given?.is === 'literal' ? canned(given) : undefined;
  }
  if (stored.holds !== 'canned') return { ...stored, varies: true, moment: run.moment };
  return isUntouched ? stored : { ...stored, holds: undefined, varies: true, moment: run.moment };
}

function elementOf(collection: Symbolic, member: Symbolic): Symbolic {
  const element = keyword(collection, member.name);
  // What the literal does not spell out comes from its prototype.
  if (!element) return /^(length|\d+|\[\])$/.test(member.name) ? member : { ...member, varies: true };
  // A literal stays a member, so that it is settled only for as long as its collection is.
  const isPlain = element.is === 'literal' || element.is === 'collection' || element.is === 'operation';
  return isPlain ? member : { ...element, moment: member.moment };
}

/** A name that a test module does not declare may be one that it passes on. */
function missingFrom(run: Run, module: Symbolic): Symbolic['origin'] {
  const passedOn = module.frame ? wildcards(run, module.frame) : [];
  return passedOn.find(({ origin }) => origin !== 'local')?.origin ?? 'hidden';
}

/** What a test module, a class or one of its objects declares under this name. */
export function declared(run: Run, owner: Symbolic, name: string): Symbolic | undefined {
  const holder = owner.is === 'call' && owner.of?.is === 'class' ? owner.of : owner;
  const { frame } = holder;
  const visit = `${frame?.file.path}:${frame?.scope.routine.start}:${name}`;
  if (!frame || holder.is === 'function' || run.pending.has(visit)) return undefined;
  run.pending.add(visit);
  const value = holder.is === 'class' ? ofClass(run, holder, frame, name) : ofModule(run, frame, name);
  run.pending.delete(visit);
  if (!value || holder.is !== 'class') return value;
  return asMemberOf(run, owner === holder ? undefined : owner, name, value);
}

/** A method is bound to the object, and each object has fields of its own. Undefined stands for the class itself. */
function asMemberOf({ moment }: Run, object: Symbolic | undefined, name: string, value: Symbolic): Symbolic {
  if (value.is === 'function') return { ...value, self: object };
  return { ...value, varies: true, key: object ? `${object.key}.${name}` : value.key, moment };
}

function ofClass(run: Run, { parts }: Symbolic, frame: Frame, name: string): Symbolic | undefined {
  return own(run, name, frame) ?? firstOf(parts, (base) => declared(run, base, name));
}

function ofModule(run: Run, frame: Frame, name: string): Symbolic | undefined {
  const value = own(run, exportName(name), frame) ?? own(run, name, frame);
  if (value) return value;
  const whole = own(run, exportName('default'), frame);
  if (whole && (whole.keys?.includes(name) || isMethodOfList(run, whole, name))) return memberOf(run, whole, name);
  return firstOf([...(whole ? [whole] : []), ...wildcards(run, frame)], (module) => declared(run, module, name));
}

/** As when a file of fixtures is a list, and a test calls its `forEach`. */
function isMethodOfList({ dialect }: Run, whole: Symbolic, name: string): boolean {
  return whole.is === 'collection' && dialect.isBuiltInMethod?.(name) === true;
}

export function moduleAt(run: Run, path: string, name: string): Symbolic {
  const file = path === run.file.path ? run.file : run.codebase.helperFile(path, run.parsed, run.dialect);
  return file ? createValue('module', name, { key: path, frame: topFrame(run, file) }) : rootValue(name, 'hidden');
}
