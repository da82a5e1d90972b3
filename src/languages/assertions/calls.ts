import { isFixed } from './constants.ts';
import { asserts, type Effect, looksLikeCheck } from './dialect.ts';
import { CALLED_BACK, hand, invoke } from './functions.ts';
import { declared, load } from './names.ts';
import { type Double, emit, emitClaim, type Run, swallow } from './run.ts';
import { namesSourceFile } from './source-paths.ts';
import { ASSERT, type Call, CONTEXT } from './terms.ts';
import { callValue, canned, chainOf, claim, type Frame, unknownValue, type Value } from './values.ts';

/** The name of the value that a swallowing call gives, by which a `with` block knows it. */
export const SWALLOWS = 'swallows';

const CONSTRUCTORS = ['constructor', '__init__'];

export function evaluateCall(run: Run, term: Call, frame: Frame, discarded: boolean): Value {
  const before = run.events.length;
  const callee = helperFor(run, run.evaluate(term.callee, frame));
  const args = term.args.map(({ value }) => run.evaluate(value, frame));
  const call = callValue(
    callee,
    args,
    term.args.map(({ key }) => key),
  );
  call.discarded = discarded;
  if (frame.file === run.file && run.stack.every((caller) => caller.frame?.file === run.file)) run.line = term.line;
  if (callee.name === ASSERT) return apply(run, asserts(args[0] ?? unknownValue()), call, before);
  if (callee.is === 'function') return callHelper(run, callee, call);
  const effect = effectOf(run, call, frame, discarded);
  if (effect) return apply(run, effect, call, before);
  const double = doubleOf(run, callee);
  // A spy that a callback calls is as good as handed over.
  if (double && isInCallback(run) && run.stack.length > (double.depth ?? 0)) run.handed.add(callee.key);
  if (double?.runs?.is === 'function') return callHelper(run, double.runs, call);
  if (double?.gives) return canned(double.gives);
  if (run.dialect.pure?.test(call.path)) {
    const inputs = callee.of && callee.of.is !== 'root' ? [callee.of, ...args] : args;
    if (inputs.length > 0 && inputs.every(isFixed)) return claim('pure', ...inputs);
  }
  return callOutside(run, call, callee, discarded);
}

function callHelper(run: Run, helper: Value, call: Value): Value {
  const start = run.events.length;
  const result = invoke(run, helper, call);
  const fetches = !call.discarded && result.literal !== null && (result.is !== 'operation' || result.parts.length > 0);
  if (fetches) for (const event of run.events.slice(start)) event.inPassing = true;
  // A method found by its name alone may be a namesake of the one that runs.
  const isGuess = helper.varies === true;
  for (const argument of call.parts) hand(run, argument, { keeps: isGuess });
  if (isGuess && helper.self) hand(run, helper.self, { keeps: true });
  return isGuess ? { ...result, varies: true, key: call.key } : result;
}

/** Calling a module calls its default export. */
function helperFor(run: Run, callee: Value): Value {
  return callee.is === 'module' ? (declared(run, callee, 'default') ?? { ...callee, origin: 'hidden' }) : callee;
}

function isInCallback({ guards }: Run): boolean {
  return guards.some(({ name }) => name === CALLED_BACK);
}

export function effectOf(run: Run, value: Value, frame: Frame, discarded: boolean): Effect | undefined {
  return run.dialect.effectOf(value, {
    discarded,
    inCallback: isInCallback(run),
    isDouble: (other) => other !== undefined && run.doubles.has(other.key),
    load: (specifier) => load(run, { is: 'import', specifier }, frame.file.path),
    read: (path) => run.library.files.read(path),
  });
}

/** `before` is how many events there were before the callee was read. */
export function apply(run: Run, effect: Effect, call: Value, before: number): Value {
  call.discarded = false;
  for (const argument of call.parts)
    hand(run, argument, {
      to: call,
      keeps: effect.is === 'unseen' || (effect.is === 'assert' && effect.claim.name === 'completes'),
    });
  switch (effect.is) {
    case 'assert':
      emitClaim(run, effect.claim, effect.soft);
      if (effect.claim.name === 'completes') run.calls.push(call);
      return call;
    case 'inert':
      return effect.gives ?? call;
    case 'double':
      return makeDouble(run, effect.target ?? call, effect);
    case 'read':
      if (!namesSourceFile(run, effect.from)) return call;
      if (effect.checks) emitClaim(run, { ...call, holds: 'source' });
      return { ...call, holds: 'source' };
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
  run.doubles.set(target.key, { gives, runs, isShared: run.aside, depth: run.stack.length });
  if (gives) hand(run, gives, { keeps: true });
  return target;
}

/** A member of a stubbed module or object is a stub too. */
function doubleOf(run: Run, value: Value): Double | undefined {
  for (const link of chainOf(value)) {
    if (link.is === 'member' && run.dialect.isCallRecord?.(link, true)) return undefined;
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
  if (isUnseen(run, call, callee, discarded)) emit(run, { is: 'unseen', name: call.name });
  for (const argument of call.parts) hand(run, argument, { to: call, keeps: true });
  // A method may change its object, and an element of a table may be a function.
  const holder = chainOf(callee).find(({ is }) => is !== 'member');
  if (holder?.is === 'collection' || holder?.is === 'operation' || holder?.holds)
    hand(run, holder, { to: call, keeps: true });
  else if (holder?.is === 'function' && call.name === 'bind') return unknownValue(holder);
  else if (holder?.is === 'function') return invoke(run, holder, () => unknownValue(...call.parts));
  run.moment++;
  run.calls.push(call);
  return call;
}

/** Whether the call may be to a helper that checks something. A result that is used shows some other purpose. */
function isUnseen({ dialect }: Run, call: Value, callee: Value, discarded: boolean): boolean {
  const { origin, name, parts } = call;
  // What is handed the test's context can fail the test.
  if (parts.some((part) => part.name === CONTEXT) && (dialect.strictBooleans || origin !== 'global')) return true;
  if (origin === 'production' || dialect.isHarmless(call)) return false;
  if (callee.of?.name === '<self>' || callee.of?.name === CONTEXT) return discarded || looksLikeCheck(name);
  if (origin === 'local') return discarded && callee.is === 'member' && /^_*(assert|expect|verify)/.test(name);
  if (looksLikeCheck(name)) return true;
  // A row or a fixture may be a helper, or plain data.
  if (call.path.startsWith('<')) return callee.is === 'root' || discarded;
  return discarded || (origin === 'hidden' && callee.of?.is !== 'call');
}
