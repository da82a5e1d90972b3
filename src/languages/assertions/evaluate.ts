import { apply, effectOf, evaluateCall } from './calls.ts';
import { truthOf } from './constants.ts';
import { bind, runBlock, runBranch, runExit, runLoop, runTry, runWith } from './control.ts';
import { hand } from './functions.ts';
import { find, frameFor, load, lookUp, memberOf } from './names.ts';
import { emit, guarded, isOwnDouble, type Run } from './run.ts';
import type { Scope } from './scopes.ts';
import { CONTEXT, methodName, type Term } from './terms.ts';
import {
  madeFrom,
  canned,
  claim,
  createValue,
  type Frame,
  literalValue,
  memberValue,
  not,
  type Value,
} from './values.ts';

type Of<Kind> = Extract<Term, { is: Kind }>;

/** Helpers that call each other can multiply the work without end. */
const MOST_STEPS = 200_000;

export function evaluate(run: Run, term: Term, frame: Frame, discarded: boolean): Value {
  if (++run.steps > MOST_STEPS) throw new RangeError('Too many steps.');
  switch (term.is) {
    case 'literal':
      return literalValue(term.value);
    case 'name':
      return notePrivate(run, lookUp(run, term.name, frame), frame);
    case 'member':
      return readMember(run, term, frame, discarded);
    case 'call':
      return evaluateCall(run, term, frame, discarded);
    case 'collection': {
      const parts = term.entries.map(({ value }) => run.evaluate(value, frame));
      // Hooks and other tests can reach a collection that was made outside this one.
      return createValue('collection', '', { parts, keys: term.entries.map(({ key }) => key), varies: run.aside });
    }
    case 'operation':
      return operate(run, term, frame, discarded);
    case 'function':
      return createValue('function', '', { routine: term, frame });
    case 'class':
      return defineClass(run, term, frame);
    case 'import':
      return load(run, term, frame.file.path);
    case 'assign': {
      const value = run.evaluate(term.value, frame, term.bindings.length === 0);
      bind(run, term.bindings, value, frame);
      // Which of several assignments will hold is not known, so each function counts as called.
      if (value.is === 'function' && term.declares !== 'block' && run.guards.length > 0)
        hand(run, value, { keeps: false });
      return value;
    }
    case 'store':
      return store(run, term, frame);
    case 'block':
      return runBlock(run, term, frame, discarded);
    case 'branch':
      return runBranch(run, term, frame, discarded);
    case 'loop':
      return runLoop(run, term, frame);
    case 'try':
      return runTry(run, term, frame);
    case 'with':
      return runWith(run, term, frame);
    case 'exit':
      return runExit(run, term, frame);
  }
}

function readMember(run: Run, term: Of<'member'>, frame: Frame, discarded: boolean): Value {
  const value = notePrivate(run, memberOf(run, run.evaluate(term.of, frame), term.name), frame);
  const effect = discarded && value.is === 'member' ? effectOf(run, value, frame, true) : undefined;
  return effect ? apply(run, effect, value, run.events.length) : (methodFor(run, value, frame) ?? value);
}

/** In compiled languages a method may be declared apart from its type. */
function methodFor(run: Run, { is, origin, of, name }: Value, frame: Frame): Value | undefined {
  if (
    is !== 'member' ||
    !run.dialect.strictBooleans ||
    origin === 'production' ||
    origin === 'package' ||
    of?.name === CONTEXT
  )
    return undefined;
  const method = find(run, methodName(name), frame);
  return method?.is === 'function' ? { ...method, name, self: of, varies: true } : undefined;
}

function notePrivate(run: Run, value: Value, frame: Frame): Value {
  const { is, origin, name, file = '' } = value;
  if (is !== 'member' || origin !== 'production' || run.aside || frame.file !== run.file) return value;
  if (run.dialect.isPrivate?.(name, () => run.library.files.read(file) ?? '')) run.privateMember ??= name;
  return value;
}

function operate(run: Run, { operator, operands }: Of<'operation'>, frame: Frame, discarded: boolean): Value {
  const [first, second] = operands;
  if (!first || !second || (operator !== '&&' && operator !== '||')) {
    return claim(operator, ...operands.map((operand) => run.evaluate(operand, frame)));
  }
  const left = run.evaluate(first, frame);
  const reached = operator === '&&' ? left : not(left);
  const parts = [left];
  if (truthOf(reached) !== false) guarded(run, reached, () => parts.push(run.evaluate(second, frame, discarded)));
  else if (discarded) emit(run, { is: 'hollow', why: 'unreachable' });
  return claim(operator, ...parts);
}

export function defineClass(run: Run, { bases, body }: Of<'class'>, frame: Frame): Value {
  const members = frameFor(frame.file.scopes.get(body) as Scope, frame);
  const value = createValue('class', '', { frame: members, parts: bases.map((base) => run.evaluate(base, frame)) });
  // Whatever it inherits from may call its methods.
  hand(run, value, { keeps: false });
  return value;
}

function store(run: Run, { target, value: term }: Of<'store'>, frame: Frame): Value {
  const value = run.evaluate(term, frame);
  const owner = run.evaluate(target.is === 'member' ? target.of : target, frame);
  const place = notePrivate(run, memberValue(owner, target.is === 'member' ? target.name : '[]'), frame);
  const effect = effectOf(run, { ...place, name: `${place.name}=`, parts: [value] }, frame, false);
  if (effect?.is === 'double') return apply(run, effect, place, run.events.length);
  for (const link of madeFrom(owner)) if (link.is === 'collection' || link.holds) link.varies = true;
  // Production objects may do anything with what is assigned to them.
  if (owner.origin === 'local' || run.doubles.has(value.key)) run.stored.set(place.key, value);
  else if (isOwnDouble(run, owner))
    run.stored.set(place.key, value.is === 'literal' && run.guards.length === 0 ? canned(value) : value);
  hand(run, value, { keeps: owner.name !== '<self>' || value.is === 'collection' });
  run.moment++;
  return value;
}
