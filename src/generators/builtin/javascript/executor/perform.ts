import { setImmediate } from 'node:timers/promises';
import { compileFunction } from 'node:vm';
import type { Case, Observation, Outcome, Thrown } from '../../model/cases.ts';
import { type Call, type Value, keyOf } from '../../model/values.ts';
import { ITSELF } from './messages.ts';
import { readTrace, resetTrace, trace } from './probes.ts';
import { snapshot } from './snapshot.ts';
import { outsideCase, state } from './state.ts';
import type { Surface } from './surface.ts';
import { fireTimer, leavesTimers } from './worlds.ts';

const FUEL = 12_000;
const MAX_TURNS = 200;
const ENGINE_ERRORS = [TypeError, RangeError, ReferenceError, SyntaxError, URIError];

type Callable = (...args: unknown[]) => unknown;

/** Runs one case against the modules as they are loaded. */
export class Performer {
  private readonly surface: Surface;
  private readonly root: string;
  private readonly recordings = new WeakMap<object, unknown[]>();

  constructor(surface: Surface, root: string) {
    this.surface = surface;
    this.root = root;
  }

  async perform(calls: Case): Promise<Outcome> {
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
      result = { ending: 'returned', observed: await this.callAll(calls, steps) };
    } catch (error) {
      result = { observed: [], ...this.failureOf(error) };
    }
    Object.assign(state, { inCase: false, mayRead: true });
    const spoiled = state.blocked
      ? 'blocked'
      : state.fuel < 0
        ? 'lost'
        : (state.unsteady || leavesTimers()) && 'unsteady';
    return { ...(spoiled ? { ending: spoiled, observed: [] } : result), steps, ...readTrace() };
  }

  private async callAll(calls: Case, steps: Outcome['steps']): Promise<Observation[]> {
    const results: unknown[] = [];
    for (const call of calls) {
      const step: Outcome['steps'][number] = {};
      const isLast = steps.push(step) === calls.length;
      const receiver = results[call.on ?? -1];
      const args = call.args.map((arg) => this.build(arg));
      const watched = isLast ? [receiver, ...args].map((value) => this.look(value)) : [];
      let result = this.invoke(call, receiver, args);
      if (typeof (result as Promise<unknown> | undefined)?.then === 'function') {
        step.awaited = true;
        result = await settled(result as Promise<unknown>);
      }
      const type = outsideCase(FUEL, () => this.surface.typeOf(result));
      if (type !== undefined) step.type = type;
      results.push(result);
      if (isLast) return this.observe(call, result, [receiver, ...args], watched);
    }
    return [];
  }

  private invoke({ callee }: Call, receiver: unknown, args: unknown[]): unknown {
    const object = receiver as Record<string, unknown>;
    const [name = ''] = callee.path;
    if (callee.kind === 'get') return object[name];
    if (callee.kind === 'set') return void (object[name] = args[0]);
    // Objects of one type need not have the same members, and a missing one is no fault of the code.
    if (callee.module === undefined && (callee.kind === 'method' ? typeof object?.[name] !== 'function' : !object))
      state.unsteady = true;
    if (callee.kind === 'method') return (object[name] as Callable)(...args);
    if (callee.kind === 'invoke') return (receiver as Callable)(...args);
    const { holder, value } = this.surface.resolve(callee);
    if (callee.kind === 'constant') return value;
    return callee.kind === 'construct'
      ? Reflect.construct(value as Callable, args)
      : Reflect.apply(value as Callable, holder, args);
  }

  private build(value: Value): unknown {
    switch (value.kind) {
      case 'number':
        return Number(value.text);
      case 'string':
      case 'boolean':
        return value.value;
      case 'null':
        return null;
      case 'list': {
        const items = value.items.map((item) => this.build(item));
        return value.of === 'Set'
          ? new Set(items)
          : value.of === 'Map'
            ? new Map(items as [unknown, unknown][])
            : items;
      }
      case 'record':
        return Object.fromEntries(value.fields.map(([name, field]) => [name, this.build(field)]));
      case 'code':
        return compileFunction(`return ${value.text}`)();
      case 'made':
        return this.invoke(
          value.call,
          undefined,
          value.call.args.map((arg) => this.build(arg)),
        );
      case 'recorder': {
        const seen: unknown[] = [];
        const recorder = (first: unknown): void => void seen.push(first);
        this.recordings.set(recorder, seen);
        return recorder;
      }
      default:
        return undefined;
    }
  }

  private look(value: unknown, withGetters = false): Value {
    const shown = this.recordings.get(value as object) ?? value;
    return snapshot(shown, { root: this.root, isPublic: this.surface.isPublic, withGetters });
  }

  /** `watched` is the receiver and then the arguments, and `before` how they looked. */
  private observe({ callee }: Call, result: unknown, watched: unknown[], before: Value[]): Observation[] {
    const changes = watched.flatMap((object, at): Observation[] => {
      const [old, value] = [before[at], this.look(object)];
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
    const saysNothing =
      result === undefined
        ? changes.length > 0 || callee.kind === 'set'
        : changes.length > 0 && watched.includes(result) && typeof result === 'object';
    if (saysNothing)
      return result && result === watched[0] ? [...changes, { subject: 'result', value: ITSELF }] : changes;
    return [{ subject: 'result', value: this.look(result, true) }, ...changes];
  }

  private failureOf(error: unknown): { ending: Outcome['ending']; thrown?: Thrown } {
    if (!(error instanceof Error) || error.message.includes(this.root)) return { ending: 'unsteady' };
    const isOwn = error === trace.thrown || !ENGINE_ERRORS.some((type) => error.constructor === type);
    if (!isOwn && /call stack|Invalid (array|string) length|allocation/i.test(error.message)) return { ending: 'lost' };
    const exported = outsideCase(FUEL, () => this.surface.classOf(error));
    const { name } = error.constructor;
    const isNameable = exported !== undefined || Reflect.get(globalThis, name) === error.constructor;
    const thrown = {
      name: isNameable ? name : '',
      message: error.message,
      line: trace.last,
      ...(exported && { exported }),
    };
    return { ending: isOwn ? 'threw' : 'crashed', thrown };
  }
}

/** Timers fire as soon as nothing else is left to do. A promise that even they do not settle uses up the fuel. */
async function settled(promise: Promise<unknown>): Promise<unknown> {
  let isDone = false;
  const done = (): boolean => (isDone = true);
  promise.then(done, done);
  for (let turn = 0, idle = 0; turn < MAX_TURNS && idle < 3; turn++) {
    await setImmediate();
    if (isDone) return promise;
    idle = fireTimer() ? 0 : idle + 1;
  }
  state.fuel = -1;
  return undefined;
}
