import { apply, effectOf, isInCallback } from './apply.ts';
import { isFixed } from './constants.ts';
import { looksLikeCheck } from './dialect.ts';
import { doubleOf } from './doubles.ts';
import { asserts } from './effects.ts';
import { isNothing } from './empty-loops.ts';
import { CALLED_BACK, hand, invoke } from './functions.ts';
import { declared } from './names.ts';
import { isThrower } from './own-errors.ts';
import { emit, noteAwaited, type Run } from './run.ts';
import { ASSERT, type CallTerm, CONTEXT, SELF } from './terms.ts';
import {
  callValue,
  canned,
  chainOf,
  claim,
  type Frame,
  keyword,
  literalValue,
  unknownValue,
  type Symbolic,
} from './values.ts';

const CONSTRUCTORS = ['constructor', '__init__'];

export function evaluateCall(run: Run, term: CallTerm, frame: Frame, discarded: boolean): Symbolic {
  if (iteratesOverNothing(run, term, frame)) {
    emit(run, { is: 'hollow', why: 'unreachable' });
    return unknownValue();
  }
  const before = run.events.length;
  const callee = helperFor(run, run.evaluate(term.callee, frame));
  const args = term.args.map(({ value }) => run.evaluate(value, frame));
  const call = callValue(
    callee,
    args,
    term.args.map(({ key }) => key),
  );
  call.discarded = discarded;
  if (run.dialect.sends?.(call)) noteAwaited(run, callee);
  if (frame.file === run.file && run.stack.every((caller) => caller.frame?.file === run.file)) run.line = term.line;
  return perform(run, call, callee, frame, before);
}

function perform(run: Run, call: Symbolic, callee: Symbolic, frame: Frame, before: number): Symbolic {
  const { discarded = false } = call;
  if (callee.name === ASSERT) return apply(run, asserts(call.parts[0] ?? unknownValue()), call, before);
  if (callee.is === 'function') return callHelper(run, callee, call);
  const effect = effectOf(run, call, frame, discarded);
  if (effect) return apply(run, effect, call, before);
  noteOwnCall(run, call, callee);
  return (
    callDouble(run, call, callee) ??
    callPure(run, call, callee) ??
    callForRows(run, call, callee) ??
    callOutside(run, call, callee, discarded)
  );
}

/** Any callee may turn out to be a double, or to have been replaced by one. */
function noteOwnCall(run: Run, call: Symbolic, callee: Symbolic): void {
  if (run.aside || isInCallback(run)) return;
  for (const { key } of [callee, run.doubles.get(callee.key)?.runs ?? []].flat())
    run.ownCalls.set(key, { call, since: run.calls.length });
}

function iteratesOverNothing(run: Run, { callee }: CallTerm, frame: Frame): boolean {
  return callee.is === 'member' && run.dialect.iterates?.test(callee.name) === true && isNothing(run, callee.of, frame);
}

/** Undefined unless it is like `rows.forEach(…)`, on rows that the test wrote out. */
function callForRows(run: Run, call: Symbolic, { name, of: rows }: Symbolic): Symbolic | undefined {
  const [body] = call.parts;
  if (!call.discarded || !run.dialect.iterates?.test(name) || body?.is !== 'function') return undefined;
  if (rows?.is !== 'collection' || !isFixed(rows)) return undefined;
  return invoke(run, body, () => claim('each', rows), claim(CALLED_BACK, call));
}

/** Undefined unless the callee is a double that stands in for the code. */
function callDouble(run: Run, call: Symbolic, callee: Symbolic): Symbolic | undefined {
  const double = doubleOf(run, callee);
  if (!double) return undefined;
  // A spy that a callback calls is as good as handed over.
  if (isInCallback(run) && run.stack.length > (double.depth ?? 0)) run.handed.add(callee.key);
  const gives = isThrower(run, callee) ? literalValue(null) : double.gives;
  if (double.until !== undefined) run.moment++;
  if (gives) return canned(gives);
  return double.runs?.is === 'function' ? callHelper(run, double.runs, call) : undefined;
}

/** Undefined unless the result depends only on what the test wrote out. */
function callPure({ dialect }: Run, { path, parts }: Symbolic, { of: receiver }: Symbolic): Symbolic | undefined {
  if (!dialect.pure?.test(path)) return undefined;
  const inputs = receiver && receiver.is !== 'root' ? [receiver, ...parts] : parts;
  return inputs.length > 0 && inputs.every(isFixed) ? claim('pure', ...inputs) : undefined;
}

function callHelper(run: Run, helper: Symbolic, call: Symbolic): Symbolic {
  const start = run.events.length;
  const result = invoke(run, helper, call);
  if (!call.discarded && isSomething(result)) for (const event of run.events.slice(start)) event.inPassing = true;
  // A method found by its name alone may be a namesake of the one that runs.
  const isGuess = helper.varies === true;
  for (const argument of call.parts) hand(run, argument, { keeps: isGuess });
  if (isGuess && helper.self) hand(run, helper.self, { keeps: true });
  return isGuess || mayBeUnderTest(run, helper, call) ? { ...result, varies: true, key: call.key } : result;
}

/** A function that returns nothing gives null, or an unknown value that is made from nothing. */
function isSomething({ is, literal, parts }: Symbolic): boolean {
  return literal !== null && (is !== 'operation' || parts.length > 0);
}

/** A project may test its shared helpers too, and a table that is run through one looks like that. */
function mayBeUnderTest({ file }: Run, { frame }: Symbolic, { parts, discarded }: Symbolic): boolean {
  return !discarded && frame?.file !== file && parts.some(({ name }) => name === 'each');
}

/** Calling a module calls its default export. */
function helperFor(run: Run, callee: Symbolic): Symbolic {
  const { callsThrough } = run.dialect;
  if (callee.is === 'collection' && callsThrough) return keyword(callee, callsThrough) ?? callee;
  return callee.is === 'module' ? (declared(run, callee, 'default') ?? { ...callee, origin: 'hidden' }) : callee;
}

function callOutside(run: Run, call: Symbolic, callee: Symbolic, discarded: boolean): Symbolic {
  if (callee.is === 'class') construct(run, call);
  if (isUnseen(run, call, callee, discarded)) emit(run, { is: 'unseen', name: call.name });
  for (const argument of call.parts) hand(run, argument, { to: call, keeps: true });
  // A method may change its object, and an element of a table may be a function.
  const holder = chainOf(callee).find(({ is }) => is !== 'member');
  if (holder?.is === 'function')
    return call.name === 'bind' ? unknownValue(holder) : invoke(run, holder, () => unknownValue(...call.parts));
  if (holder?.is === 'collection' || holder?.is === 'operation' || holder?.holds)
    hand(run, holder, { to: call, keeps: true });
  run.moment++;
  run.calls.push(call);
  return call;
}

function construct(run: Run, call: Symbolic): void {
  const constructor = CONSTRUCTORS.map((name) => declared(run, call, name)).find(Boolean);
  if (constructor) invoke(run, constructor, call);
}

/** Whether the call may be to a helper that checks something. */
function isUnseen({ dialect }: Run, call: Symbolic, callee: Symbolic, discarded: boolean): boolean {
  const { origin, parts } = call;
  // What is handed the test's context can fail the test.
  if (parts.some((part) => part.name === CONTEXT) && (dialect.compiled || origin !== 'global')) return true;
  return origin !== 'production' && !dialect.isHarmless(call) && mayBeHelper(call, callee, discarded);
}

/** A result that is used shows some other purpose than a check. */
function mayBeHelper({ origin, name, path }: Symbolic, callee: Symbolic, discarded: boolean): boolean {
  const isOnTest = [SELF, CONTEXT].some((own) => own === callee.of?.name);
  if (isOnTest) return discarded || looksLikeCheck(name);
  if (origin === 'local') return discarded && isAssertingMethod(callee);
  if (discarded || looksLikeCheck(name)) return true;
  // A row or a fixture may be a helper, or plain data.
  return path.startsWith('<') ? callee.is === 'root' : origin === 'hidden' && callee.of?.is !== 'call';
}

function isAssertingMethod({ is, name }: Symbolic): boolean {
  return is === 'member' && /^_*(assert|expect|verify)/.test(name);
}
