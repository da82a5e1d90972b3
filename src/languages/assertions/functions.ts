// Reading the functions that a test calls, or hands to other code.
import { looksLikeCheck } from './dialect.ts';
import { declared, follow, frameFor } from './names.ts';
import { emit, guarded, noteAwaited, type Run } from './run.ts';
import type { LexicalScope } from './scopes.ts';
import { type PatternName, CONTEXT, SELF } from './terms.ts';
import {
  claim,
  createValue,
  type Frame,
  keyword,
  literalValue,
  positional,
  rootValue,
  unknownValue,
  type Symbolic,
} from './values.ts';

const DEEPEST = 40;

/** The guard of a function that runs only if other code calls it. */
export const CALLED_BACK = 'called back';

/** A call, or a way to make up each argument. */
type Given = Symbolic | ((parameter: PatternName) => Symbolic);

/** Gives what the function returns. */
export function invoke(run: Run, callee: Symbolic, given: Given, guard?: Symbolic): Symbolic {
  const { routine, frame: closure } = callee;
  const isRecursive = run.stack.filter((caller) => caller.routine === routine).length > 1;
  if (!routine || !closure || isRecursive) return unknownValue();
  if (run.stack.length > DEEPEST) throw new RangeError('Helpers nest too deep.');
  const frame = frameFor(closure.file.scopes.get(routine) as LexicalScope, closure);
  bindParameters(run, frame, callee.self, given);
  const { returned, line } = run;
  run.returned = [];
  if (!run.aside) run.calledBack.add(callee.key);
  // A callback's result is as unused as that of the call which it was handed to.
  const discarded = typeof given === 'function' ? (guard?.parts[0]?.discarded ?? !guard) : given.discarded;
  run.stack.push({ ...callee, discarded });
  const ended = guarded(run, guard, () => run.evaluate(routine.body, frame, true));
  run.stack.pop();
  const results = run.returned;
  Object.assign(run, { returned, line });
  // The runner, or whoever calls back, may wait for the result. Of several results, only one is followed further.
  if (results.length > 1 || (typeof given === 'function' && !dropsResults(guard)))
    for (const result of results) noteAwaited(run, result);
  return resultAmong(results, ended !== undefined);
}

function dropsResults(guard: Symbolic | undefined): boolean {
  return guard?.parts[0]?.name === 'forEach';
}

function bindParameters(run: Run, frame: Frame, self: Symbolic | undefined, given: Given): void {
  const skipped = self && run.dialect.explicitSelf ? 1 : 0;
  const argumentFor = (parameter: PatternName): Symbolic => {
    const [position] = parameter.path;
    if (self && (position === 'this' || Number(position) < skipped)) return self;
    return typeof given === 'function' ? given(parameter) : argumentOf(given, parameter, skipped);
  };
  if (self) frame.values.set('this', self);
  for (const parameter of frame.scope.routine.parameters)
    frame.values.set(parameter.name, follow(run, argumentFor(parameter), parameter.path.slice(1)));
}

/** A result is settled only when it is the only one, and every way through the function leads to it. */
function resultAmong(results: Symbolic[], alwaysReturns: boolean): Symbolic {
  const result = results.findLast(({ is }) => is !== 'literal') ?? results[0] ?? unknownValue();
  if (results.length > 1) return { ...result, varies: true, key: unknownValue().key };
  return alwaysReturns || result.is === 'function' ? result : { ...result, varies: true };
}

function argumentOf(call: Symbolic, { name, path: [position] }: PatternName, skipped: number): Symbolic {
  const all = positional(call);
  if (position === '...' || all.some((argument) => argument.name === '...')) return unknownValue(...call.parts);
  return keyword(call, name) ?? all[Number(position) - skipped] ?? { ...literalValue(null), varies: true };
}

interface Handing {
  /** The call that receives the value. */
  to?: Symbolic;
  /** Whether the receiver may keep or change it. */
  keeps: boolean;
}

/** Other code now has the value: its collections may change, and its functions count as called. */
export function hand(run: Run, start: Symbolic, handing: Handing): void {
  const seen = new Set([start]);
  for (const value of seen) {
    if (handing.keeps) {
      if (value === start || value.is === 'call' || value.origin !== 'production') run.handed.add(value.key);
      if (value.is === 'call' && handing.to?.name !== 'forEach') noteAwaited(run, value);
      if (value.is === 'collection' || value.holds === 'canned') value.varies = true;
    }
    for (const next of reachedThrough(run, value, handing.to)) seen.add(next);
  }
}

function reachedThrough(run: Run, value: Symbolic, to: Symbolic | undefined): Symbolic[] {
  if (value.is === 'function') return callBack(run, value, to);
  if (value.is === 'class') return methodsOf(run, value, createValue('call', value.name, { of: value }));
  if (value.is === 'call') return value.of?.is === 'class' ? methodsOf(run, value.of, value) : [];
  if (value.origin === 'hidden' && value.of?.is !== 'call' && looksLikeCheck(value.name))
    emit(run, { is: 'unseen', name: value.name });
  return value.of && value.of.is !== 'call' ? [value.of] : value.parts;
}

function callBack(run: Run, callback: Symbolic, to: Symbolic | undefined): Symbolic[] {
  const receiver = to?.of?.of;
  if (run.aside || run.calledBack.has(callback.key)) return [];
  // A subtest or step gets a context of its own.
  const inherited = /^(<context>|tape?|ava)(\.\w+)+\(\)$/.exec(to?.path ?? '')?.[1];
  const argument = ({ path: [position] }: PatternName): Symbolic => {
    if (to?.path === 'Promise()') return rootValue(position === '0' ? '<resolve>' : '<reject>', 'local');
    return inherited ? rootValue(CONTEXT, 'local') : unknownValue(...(receiver ? [receiver] : []));
  };
  const result = invoke(run, callback, argument, to?.path === 'Promise()' ? undefined : claim(CALLED_BACK, to));
  callback.parts = [result];
  return [result];
}

function methodsOf(run: Run, { frame }: Symbolic, object: Symbolic): Symbolic[] {
  const visit = `${frame?.file.path}:${frame?.scope.routine.start}`;
  if (run.aside || !frame || run.calledBack.has(visit) || object.name === SELF) return [];
  run.calledBack.add(visit);
  const members = [...frame.scope.variables.keys()].flatMap((name) => declared(run, object, name) ?? []);
  // A decorated method is an argument of its decorator.
  return members.flatMap((member) => (member.is === 'call' ? member.parts : member));
}
