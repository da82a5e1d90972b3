import { isFixed } from './constants.ts';
import type { Effect } from './dialect.ts';
import { CALLED_BACK, hand, invoke, looksLikeCheck } from './functions.ts';
import { declared, find, load, methodName } from './names.ts';
import { type Double, emit, emitClaim, type Run, swallow } from './run.ts';
import { namesSourceFile } from './source-paths.ts';
import type { Call } from './terms.ts';
import { callValue, chainOf, claim, type Frame, unknownValue, type Value } from './values.ts';

/** The name of the value that a swallowing call gives, by which a `with` block knows it. */
export const SWALLOWS = 'swallows';

const CONSTRUCTORS = ['constructor', '__init__'];

export function evaluateCall(run: Run, term: Call, frame: Frame, discarded: boolean): Value {
  const before = run.events.length;
  const callee = helperFor(run, run.evaluate(term.callee, frame), frame);
  const args = term.args.map(({ value }) => run.evaluate(value, frame));
  const call = callValue(
    callee,
    args,
    term.args.map(({ key }) => key),
  );
  if (frame.file === run.file && run.stack.every((caller) => caller.frame?.file === run.file)) run.line = term.line;
  if (callee.is === 'function') return callHelper(run, callee, call);
  const effect = effectOf(run, call, frame, discarded);
  if (effect) return apply(run, effect, call, before);
  const double = doubleOf(run, callee);
  if (double?.runs?.is === 'function') return callHelper(run, double.runs, call);
  if (double?.gives) return { ...claim('gives', double.gives), holds: 'canned' };
  if (run.dialect.pure?.test(call.path)) {
    const inputs = callee.of && callee.of.is !== 'root' ? [callee.of, ...args] : args;
    if (inputs.length > 0 && inputs.every(isFixed)) return claim('pure', ...inputs);
  }
  return callOutside(run, call, callee, discarded);
}

function callHelper(run: Run, helper: Value, call: Value): Value {
  // Once it is out of sight, a function that the helper was given is taken to be called.
  const result = invoke(run, helper, call);
  for (const argument of call.parts)
    if (argument.is === 'function' && helper.frame?.file !== run.file) hand(run, argument, { keeps: false });
  return result;
}

/** A module stands for its default export, and a method may be declared apart from its type. */
function helperFor(run: Run, callee: Value, frame: Frame): Value {
  if (callee.is === 'module') return declared(run, callee, 'default') ?? { ...callee, origin: 'hidden' };
  if (callee.is !== 'member' || !callee.of || !run.dialect.strictBooleans) return callee;
  const isForeign = callee.origin === 'production' || callee.origin === 'package' || callee.of.name === '<context>';
  const method = isForeign ? undefined : find(run, methodName(callee.name), frame);
  return method?.is === 'function' ? { ...method, self: callee.of } : callee;
}

export function effectOf(run: Run, value: Value, frame: Frame, discarded: boolean): Effect | undefined {
  return run.dialect.effectOf(value, {
    discarded,
    inCallback: run.guards.some(({ name }) => name === CALLED_BACK),
    isDouble: (other) => other !== undefined && run.doubles.has(other.key),
    load: (specifier) => load(run, specifier, frame.file.path),
    read: (path) => run.library.files.read(path),
  });
}

/** `before` is how many events there were before the callee was read. */
export function apply(run: Run, effect: Effect, call: Value, before: number): Value {
  for (const argument of call.parts)
    hand(run, argument, {
      to: call,
      keeps: effect.is === 'unseen' || (effect.is === 'assert' && effect.claim.name === 'typed'),
    });
  switch (effect.is) {
    case 'assert':
      emitClaim(run, effect.claim, effect.soft);
      return call;
    case 'inert':
      return effect.gives ?? call;
    case 'double':
      return makeDouble(run, effect.target ?? call, effect);
    case 'read':
      return namesSourceFile(run, effect.from) ? { ...call, holds: 'source' } : call;
    case 'source':
      return { ...call, holds: 'source' };
    case 'swallow':
      swallow(run, before);
      return { ...call, name: SWALLOWS };
    default:
      emit(run, effect.is === 'unseen' ? { is: 'unseen', name: call.name } : effect);
      return call;
  }
}

function makeDouble(run: Run, target: Value, { gives, runs }: Double): Value {
  run.doubles.set(target.key, { gives, runs });
  return target;
}

/** A member of a stubbed module or object is a stub too. */
export function doubleOf(run: Run, value: Value): Double | undefined {
  for (const link of chainOf(value)) {
    const double = run.doubles.get(link.key);
    if (double || link.is === 'call') return link === value || double?.gives ? double : undefined;
  }
  return undefined;
}

function callOutside(run: Run, call: Value, callee: Value, discarded: boolean): Value {
  if (callee.is === 'class') {
    const constructor = CONSTRUCTORS.map((name) => declared(run, call, name)).find(Boolean);
    if (constructor) invoke(run, constructor, call);
  }
  const isHarmless = call.origin !== 'production' && run.dialect.isHarmless(call);
  if (!isHarmless && isUnseen(call, callee, discarded)) emit(run, { is: 'unseen', name: call.name });
  for (const argument of call.parts) hand(run, argument, { to: call, keeps: true });
  // A method may change its object, and an element of a table may be a function.
  const holder = chainOf(callee).find(({ is }) => is !== 'member');
  if (holder?.is === 'collection' || holder?.is === 'operation' || holder?.holds)
    hand(run, holder, { to: call, keeps: true });
  else if (holder?.is === 'function') return invoke(run, holder, () => unknownValue(...call.parts));
  run.moment++;
  run.calls.push(call);
  return call;
}

/** Whether the call may be to a helper that checks something. A result that is used shows some other purpose. */
function isUnseen(call: Value, callee: Value, discarded: boolean): boolean {
  if (call.origin === 'production') return false;
  if (call.parts.some(({ name }) => name === '<context>') && call.origin !== 'local') return true;
  if (callee.of?.name === '<self>') return discarded || looksLikeCheck(call.name);
  if (call.origin === 'local')
    return discarded && callee.is === 'member' && /^_*(assert|expect|verify)/.test(call.name);
  return discarded || looksLikeCheck(call.name) || (call.origin === 'hidden' && callee.of?.is !== 'call');
}
