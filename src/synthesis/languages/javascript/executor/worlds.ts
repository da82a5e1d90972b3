// The clock, chance and the machine, as a case sees them. A case that looks at one is run again in other worlds.
import crypto from 'node:crypto';
import os from 'node:os';
import timers from 'node:timers';
import timerPromises from 'node:timers/promises';
import { intercept } from './confine.ts';
import { arranged, state } from './state.ts';

interface World {
  now: number;
  /** How far the clock moves between two looks at it. */
  tick: number;
  zone: string;
  /** Chance steps through [0, 1) from `start` by `stride`. */
  start: number;
  stride: number;
}

export const WORLDS: World[] = [
  { now: Date.UTC(2024, 5, 12, 12), tick: 0, zone: 'UTC', start: 0.42, stride: 0.618034 },
  { now: Date.UTC(1971, 0, 3, 11, 0, 1), tick: 1, zone: 'Pacific/Pago_Pago', start: 0, stride: 1e-7 },
  { now: Date.UTC(2199, 11, 31, 9, 59, 58), tick: 40, zone: 'Pacific/Kiritimati', start: 0.9999, stride: 1 - 1e-7 },
  { now: Date.UTC(2031, 1, 22, 1, 31), tick: 3, zone: 'Asia/Kathmandu', start: 0.77, stride: 0.414214 },
  { now: Date.UTC(2027, 8, 6, 20, 5), tick: 0, zone: 'America/St_Johns', start: 0.13, stride: 0.732051 },
];

/** A test may wait this long for the code's own timers. */
const MAX_WAIT_MS = 50;
const environment = process.env;
const RealDate = Date;
let world = { ...(WORLDS[0] as World) };
let pending: { at: number; fire: () => void; holds: boolean }[] = [];
let waited = 0;

export function enterWorld(index: number): void {
  const next = WORLDS[index] as World;
  if (environment.TZ !== next.zone) environment.TZ = next.zone;
  [world, pending, waited] = [{ ...next }, [], 0];
}

/** Fires the next timer at once. False when there is none. */
export function fireTimer(): boolean {
  const timer = pending.sort((one, other) => one.at - other.at).shift();
  if (!timer) return false;
  world.now += timer.at - waited;
  waited = timer.at;
  state.unsteady ||= waited > MAX_WAIT_MS;
  timer.fire();
  return true;
}

/** A long timer that is left running would hold up the user's test process. */
export const leavesTimers = (): boolean => pending.some(({ at, holds }) => holds && at > MAX_WAIT_MS);

function tick(): number {
  state.sensitive = state.knowsTheTime = true;
  return (world.now += world.tick);
}

const now = (): number => arranged.now ?? tick();

function schedule(repeats: boolean, callback: (...args: unknown[]) => void, delay = 0, ...args: unknown[]): object {
  const timer = { at: waited + (repeats ? Infinity : Number(delay) || 0), fire: () => callback(...args), holds: true };
  pending.push(timer);
  return Object.assign(timer, { ref: () => timer, unref: () => Object.assign(timer, { holds: false }) });
}

export function controlWorld(): void {
  const unsteady = (): void => void (state.unsteady = true);
  const sensitive = (): void => void (state.sensitive = true);
  const cancel = (timer: unknown): void => void (pending = pending.filter((other) => other !== timer));
  const fakes = {
    setTimeout: schedule.bind(null, false),
    setInterval: schedule.bind(null, true),
    clearTimeout: cancel,
    clearInterval: cancel,
  };
  for (const holder of [globalThis, timers]) Object.assign(holder, fakes);
  Object.assign(timerPromises, {
    setTimeout: (delay: number, value: unknown) => new Promise((resolve) => schedule(false, resolve, delay, value)),
  });
  RealDate.now = now;
  globalThis.Date = new Proxy(RealDate, {
    apply: () => new RealDate(now()).toString(),
    construct: (_, args, subclass) => (
      sensitive(),
      Reflect.construct(RealDate, args.length > 0 ? args : [now()], subclass)
    ),
  });
  intercept(RealDate.prototype, /^get(?!Time$)/, () => void (state.unsteady ||= state.knowsTheTime));
  // A fixed moment is still another hour and day in each time zone.
  intercept(
    RealDate.prototype,
    /^get(Hours|Minutes|Date|Day)$/,
    () => void (state.unsteady ||= arranged.now !== undefined),
  );
  performance.now = tick;
  Math.random = () => (sensitive(), (world.start = (world.start + world.stride) % 1));
  intercept(crypto, /^(random|generateKey|getRandom)/, unsteady);
  intercept(Object.getPrototypeOf(crypto.webcrypto), /random/i, unsteady);
  intercept(os, /^[a-z]/, unsteady);
  intercept(process, /^(hrtime|uptime|memoryUsage|cpuUsage)$/, unsteady);
  const needsLocale = (_: string, [locale]: unknown[]): void => (locale === undefined ? unsteady() : undefined);
  for (const { prototype } of [RealDate, Number, Array, BigInt]) intercept(prototype, /^toLocale/, needsLocale);
  intercept(Intl, /^[A-Z]/, needsLocale);
  process.env = new Proxy(environment, {
    get: (variables, name) =>
      arranged.variables.has(name) ? arranged.variables.get(name) : (unsteady(), Reflect.get(variables, name)),
    // Without this, Node refuses a new value for a variable that is set.
    set: (variables, name, value) => Reflect.set(variables, name, value),
  });
}
