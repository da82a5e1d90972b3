// What a call into a test library does to the run.
import type { Effect } from './dialect.ts';
import { makeDouble } from './doubles.ts';
import { CALLED_BACK, hand } from './functions.ts';
import { load } from './imports.ts';
import { isThrower } from './own-errors.ts';
import { emit, emitClaim, type Event, type Run, swallow } from './run.ts';
import { namesSourceFile } from './source-paths.ts';
import type { Frame, Symbolic } from './values.ts';

/** The name of the value that a swallowing call gives, by which a `with` block knows it. */
export const SWALLOWS = 'swallows';

const OWN_ERROR: Effect = { is: 'hollow', why: 'own_error' };

export function isInCallback({ guards }: Run): boolean {
  return guards.some(({ name }) => name === CALLED_BACK);
}

export function effectOf(run: Run, value: Symbolic, frame: Frame, discarded: boolean): Effect | undefined {
  return run.dialect.effectOf(value, {
    discarded,
    inCallback: isInCallback(run),
    isDouble: (other) => other !== undefined && run.doubles.has(other.key),
    load: (specifier) => load(run, { is: 'import', specifier }, frame.file.path),
    read: (path) => run.codebase.files.read(path),
  });
}

/** `before` is how many events there were before the callee was read. */
export function apply(run: Run, given: Effect, call: Symbolic, before: number): Symbolic {
  const effect = expectsOwnError(run, given) ? OWN_ERROR : given;
  const mayRunCode = effect.is === 'unseen' || onlyCompletes(effect);
  const start = run.events.length;
  call.discarded = false;
  for (const argument of call.parts) hand(run, argument, { to: call, keeps: mayRunCode });
  if (onlyCompletes(effect)) run.calls.push(call);
  const result = resultOf(run, effect, call, before);
  if (effect.is === 'assert' && effect.request)
    for (const event of run.events.slice(start)) event.request = effect.request.key;
  return result;
}

function expectsOwnError(run: Run, effect: Effect): boolean {
  const [thrower] = effect.is === 'assert' && effect.claim.name === 'throws' ? effect.claim.parts : [];
  return thrower !== undefined && isThrower(run, thrower);
}

function onlyCompletes(effect: Effect): boolean {
  return effect.is === 'assert' && effect.claim.name === 'completes';
}

function resultOf(run: Run, effect: Effect, call: Symbolic, before: number): Symbolic {
  switch (effect.is) {
    case 'inert':
      return effect.gives ?? call;
    case 'double':
      return makeDouble(run, effect.target ?? call, effect);
    case 'read':
      return namesSourceFile(run, effect.from) ? readSource(run, call, effect.checks) : call;
    case 'source':
      return readSource(run, call);
    case 'swallow':
      swallow(run, before);
      return { ...call, name: SWALLOWS };
    default:
      note(run, effect, call);
      return call;
  }
}

function note(run: Run, effect: Extract<Effect, { is: Event['is'] }>, { name }: Symbolic): void {
  if (effect.is === 'assert') emitClaim(run, effect.claim, effect.soft);
  else emit(run, effect.is === 'unseen' ? { is: 'unseen', name } : effect);
}

function readSource(run: Run, call: Symbolic, checks = false): Symbolic {
  if (checks) emitClaim(run, { ...call, holds: 'source' });
  return { ...call, holds: 'source' };
}
