import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { compileFunction } from 'node:vm';
import { memoize } from '../../../../system/collections.ts';
import type { InitMessage, Reply } from '../../../harness/protocol.ts';
import { STUB_FAILURE } from '../../../model/setting.ts';
import type { Case, Observation, Outcome, Thrown } from '../../../model/cases.ts';
import { type Call, type Value, keyOf } from '../../../model/values.ts';
import { CALLBACK_FAILURE, ITSELF, type ScriptInit } from './messages.ts';
import { readTrace, resetTrace, trace } from './probes.ts';
import { arrange } from './setting.ts';
import { type Lens, snapshot } from './snapshot.ts';
import { outsideCase, state } from './state.ts';
import type { Surface } from './surface.ts';
import { fireTimer, leavesTimers } from './worlds.ts';

const FUEL = 12_000;
const MAX_TURNS = 200;
const ENGINE_ERRORS = [TypeError, RangeError, ReferenceError, SyntaxError, URIError];

type Callable = (...args: unknown[]) => unknown;

class MissingMember extends Error {}

const compiled = memoize((expression: string) => compileFunction(`return ${expression}`));

/** Runs one case against the modules as they are loaded. */
export class Performer {
  private readonly surface: Surface;
  private readonly init: InitMessage & ScriptInit;
  private readonly recordings = new WeakMap<object, unknown[]>();

  constructor(surface: Surface, init: InitMessage & ScriptInit) {
    this.surface = surface;
    this.init = init;
  }

  async perform({ setting, calls }: Case): Promise<Reply> {
    const effects = arrange(
      setting,
      this.init.folder,
      (value) => this.build(value),
      (value) => this.look(value),
    );
    resetTrace();
    Object.assign(state, {
      inCase: true,
      mayRead: false,
      fuel: FUEL,
      blocked: false,
      unsteady: false,
      sensitive: false,
      knowsTheTime: false,
    });
    const steps: Outcome['steps'] = [];
    let result: Pick<Outcome, 'ending' | 'observed' | 'thrown'>;
    try {
      result = { ending: 'returned', observed: await this.callAll(calls, steps, effects) };
    } catch (error) {
      result = { observed: [], ...this.failureOf(error) };
    }
    Object.assign(state, { inCase: false, mayRead: true });
    const spoiled = state.blocked
      ? 'blocked'
      : state.fuel < 0
        ? 'lost'
        : (state.unsteady || leavesTimers()) && 'unsteady';
    return { ...(spoiled ? { ending: spoiled, observed: [] } : result), steps, ...readTrace(this.init.linesOf) };
  }

  private async callAll(calls: Call[], steps: Outcome['steps'], effects: () => Observation[]): Promise<Observation[]> {
    const results: unknown[] = [];
    const given: unknown[][] = [];
    for (const call of calls) {
      const step: Outcome['steps'][number] = {};
      const isLast = steps.push(step) === calls.length;
      const receiver = results[call.on ?? -1];
      const args = call.args.map((arg) => this.build(arg));
      const watched = isLast ? this.lookAt([receiver, ...args]) : [];
      let result = this.invoke(call, receiver, args);
      if (typeof (result as Promise<unknown> | undefined)?.then === 'function') {
        step.awaited = true;
        result = await settled(result as Promise<unknown>);
      }
      const type = outsideCase(FUEL, () => this.surface.typeOf(result));
      if (type !== undefined) step.type = type;
      results.push(result);
      if (isLast)
        return this.observe(
          call,
          result,
          [...this.changes([receiver, ...args], watched), ...this.recorded(given), ...effects()],
          [receiver, ...args],
        );
      given.push(args);
    }
    return [];
  }

  /** What the recorders that earlier calls were given have collected. */
  private recorded(given: unknown[][]): Observation[] {
    return given.flatMap((args, call) =>
      args.flatMap((arg, subject) =>
        this.recordings.get(arg as object)?.length ? [{ subject, call, value: this.look(arg) }] : [],
      ),
    );
  }

  private invoke({ callee }: Call, receiver: unknown, args: unknown[]): unknown {
    const object = receiver as Record<string, unknown>;
    const [name = ''] = callee.path;
    if (callee.kind === 'get') return object[name];
    if (callee.kind === 'set') return void (object[name] = args[0]);
    // Objects of one type need not have the same members, and a missing one is no fault of the code.
    if (callee.module === undefined && typeof (callee.kind === 'method' ? object?.[name] : receiver) !== 'function')
      throw new MissingMember();
    if (callee.kind === 'method') return (object[name] as Callable)(...args);
    if (callee.kind === 'invoke') return (receiver as Callable)(...args);
    const { holder, value } = this.surface.resolve(callee);
    if (callee.kind === 'constant') return value;
    return callee.kind === 'construct'
      ? Reflect.construct(value as Callable, args)
      : Reflect.apply(value as Callable, holder, args);
  }

  private build(value: Value): unknown {
    const all = (parts: Value[]): unknown[] => parts.map((part) => this.build(part));
    switch (value.kind) {
      case 'list':
        return contained(all(value.items), value.of);
      case 'record':
        return Object.fromEntries(value.fields.map(([name, field]) => [name, this.build(field)]));
      case 'code':
        return compiled(value.text)();
      case 'made':
        return this.invoke(value.call, undefined, all(value.call.args));
      case 'path':
        return path.join(this.init.folder, value.name);
      case 'recorder':
        return this.recorder(value.all === true);
      default:
        return primitiveOf(value);
    }
  }

  private recorder(keepsAll: boolean): Callable {
    const seen: unknown[] = [];
    const recorder = (...args: unknown[]): void => void seen.push(keepsAll ? args : args[0]);
    this.recordings.set(recorder, seen);
    return recorder;
  }

  private lens(withGetters: boolean): Lens {
    return { root: this.init.root, isPublic: this.surface.isPublic, withGetters };
  }

  private lookAt([receiver, ...args]: unknown[]): Value[] {
    return [snapshot(receiver, this.lens(false)), ...args.map((arg) => this.look(arg))];
  }

  /** A recorder is seen as what it has collected. */
  private look(value: unknown): Value {
    return snapshot(this.recordings.get(value as object) ?? value, this.lens(false));
  }

  /** `watched` is the receiver and then the arguments, and `before` how they looked. */
  private changes(watched: unknown[], before: Value[]): Observation[] {
    return this.lookAt(watched).flatMap((value, at): Observation[] => {
      const old = before[at];
      if (keyOf(old) === keyOf(value)) return [];
      if (at > 0 || value.kind !== 'record' || old?.kind !== 'record')
        return [{ subject: at === 0 ? 'receiver' : at - 1, value }];
      const unchanged = new Set(old.fields.map(keyOf));
      return [
        {
          subject: 'receiver',
          value: { ...value, partial: true, fields: value.fields.filter((field) => !unchanged.has(keyOf(field))) },
        },
      ];
    });
  }

  /** A result that is nothing, or the object that changed, adds nothing to the changes. */
  private observe({ callee }: Call, result: unknown, changes: Observation[], watched: unknown[]): Observation[] {
    const saysNothing =
      result === undefined
        ? changes.length > 0 || callee.kind === 'set'
        : changes.length > 0 && watched.includes(result) && typeof result === 'object';
    if (saysNothing)
      return result && result === watched[0] ? [...changes, { subject: 'result', value: ITSELF }] : changes;
    return [{ subject: 'result', value: snapshot(result, this.lens(true)) }, ...changes];
  }

  private failureOf(error: unknown): { ending: Outcome['ending']; thrown?: Thrown } {
    if (!(error instanceof Error) || error instanceof MissingMember) return { ending: 'crashed' };
    if (error.message.includes(this.init.root)) return { ending: 'unsteady' };
    if (error === trace.thrown || !ENGINE_ERRORS.some((type) => error.constructor === type))
      return { ending: 'threw', thrown: this.thrownOf(error) };
    if (/call stack|Invalid (array|string) length|allocation/i.test(error.message)) return { ending: 'lost' };
    // A package may need a set-up that the search does not give it, so its crash says nothing of the project.
    const isInPackage = originOf(error).includes('node_modules');
    return { ending: 'crashed', ...(!isInPackage && { thrown: this.thrownOf(error) }) };
  }

  private thrownOf(error: Error): Thrown {
    const exported = outsideCase(FUEL, () => this.surface.classOf(error));
    const { name } = error.constructor;
    const isNameable = exported !== undefined || Reflect.get(globalThis, name) === error.constructor;
    const file = path.join(this.init.root, this.init.surfaces[0] ?? '');
    const isOwn = !(error instanceof ReferenceError) && originOf(error).includes(`${file}:`);
    return {
      name: isNameable ? name : '',
      message: error.message,
      line: this.init.linesOf[trace.last]?.[0] ?? 0,
      ...(exported && { exported }),
      ...(isOwn && { isOwn }),
      ...([CALLBACK_FAILURE, STUB_FAILURE].includes(error.message) && error !== trace.thrown && { isPassedOn: true }),
    };
  }
}

/** The innermost frame that has a place. */
const originOf = ({ stack = '' }: Error): string => /^\s+at .*\d\)?$/m.exec(stack)?.[0] ?? '';

function primitiveOf(value: Value): unknown {
  if (value.kind === 'number') return Number(value.text);
  if (value.kind === 'null') return null;
  return 'value' in value ? value.value : undefined;
}

function contained(items: unknown[], of: string | undefined): unknown {
  if (of === 'Map') return new Map(items as [unknown, unknown][]);
  return of === 'Set' ? new Set(items) : items;
}

/** Timers fire as soon as nothing else is left to do. A promise that even they do not settle uses up the fuel. */
async function settled(promise: Promise<unknown>): Promise<unknown> {
  let isDone = false;
  const done = (): boolean => (isDone = true);
  promise.then(done, done);
  for (let turn = 0, idle = 0; turn < MAX_TURNS && idle < 3; turn++) {
    await setImmediate();
    while (!isDone && process.getActiveResourcesInfo().some((kind) => /^(FS|Close)Req/.test(kind)))
      await setImmediate();
    if (isDone) return promise;
    idle = fireTimer() ? 0 : idle + 1;
  }
  state.fuel = -1;
  return undefined;
}
