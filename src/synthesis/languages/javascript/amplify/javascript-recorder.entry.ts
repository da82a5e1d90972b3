// Runs inside the project's own test runner, and records what each candidate does. See amplify/recording.ts.
import { createHook } from 'node:async_hooks';
import fs from 'node:fs';
import { unlessThrown } from '../../../../system/errors.ts';
import type { LogLine, Orders, Recording } from '../../../amplify/recording.ts';
import { PROBES } from '../executor/messages.ts';
import { probes, readTrace, resetTrace, trace } from '../executor/probes.ts';
import { state } from '../executor/state.ts';
import { guardBorder } from './border.ts';
import { holdAddress, type Queries, sightingsOn, watchLog } from './dom/watch.ts';
import { Lookout } from './lookout.ts';

interface Settings {
  linesOf: number[][];
  root: string;
}

const FUEL = 300_000;
const TICK_MS = 20;
const ENGINE_ERRORS = /^(Type|Range|Reference|Syntax)Error$/;
const ENGINE_WORDS =
  /Cannot (read|set|destructure|convert|access|use)|is not (a |iterable|defined)|Maximum call|must be of type/;
// A test may fake the clock, or mock the file system.
const { appendFileSync, statSync, writeFileSync } = fs;
const [after, cancel, now] = [setTimeout, clearTimeout, process.uptime.bind(process)];

const isCrash = (error: unknown): boolean =>
  error !== trace.thrown &&
  ENGINE_ERRORS.test(String((error as Error | undefined)?.name)) &&
  ENGINE_WORDS.test((error as Error).message);

/** What a candidate's own code calls. */
class Run {
  readonly recording: Recording;
  private readonly linesOf: number[][];
  private readonly lookout: Lookout;
  private readonly isSeed: boolean;
  private current: number | undefined;
  private screen: Queries | undefined;
  private hasPageCrashed = false;
  unwatch: (() => void) | undefined;

  constructor({ id, phrases, allowed }: Orders, { linesOf, root }: Settings) {
    this.recording = { id, ending: 'broken', traces: [], sightings: [], reached: [], ms: 0 };
    this.linesOf = linesOf;
    this.lookout = new Lookout(root, phrases, this.recording.sightings);
    this.isSeed = allowed === undefined;
  }

  /** A worker that is used again has lost the library's own hook, which clears the page after each test. */
  watch(screen: Queries, cleanup: () => void): void {
    this.screen = screen;
    const restore = watchLog(() => (this.hasPageCrashed = true));
    const goBack = holdAddress();
    this.unwatch = () => (unlessThrown(cleanup), unlessThrown(goBack), restore());
  }

  step(index: number | undefined): void {
    const ran = readTrace(this.linesOf);
    if (this.current !== undefined && ran.lines.length > 0) this.recording.traces.push({ step: this.current, ...ran });
    resetTrace();
    this.current = index;
  }

  given(line: number, args: ArrayLike<unknown>): void {
    const given = (this.recording.given ??= {});
    if (this.isSeed) given[line] ??= Array.from(args, (arg) => this.lookout.look(arg));
  }

  before(index: number, scope: Record<string, () => unknown>): void {
    if (!this.isSeed) this.lookout.before(scope);
    this.step(index);
    this.recording.ending = 'returned';
  }

  acted(result: unknown): unknown {
    this.recording.isAwaited = typeof (result as Promise<unknown> | undefined)?.then === 'function';
    return result;
  }

  threw(error: unknown): void {
    // What a render or a query throws is about the test's set-up, such as a missing provider.
    if (this.screen && error !== trace.thrown) return void (this.recording.ending = 'crashed');
    const fields = this.lookout.fieldsOf(error);
    if (fields && this.recording.ending === 'returned')
      return void Object.assign(this.recording, {
        ending: 'threw',
        thrown: { name: (error as Error).constructor.name, message: '', fields },
      });
    const { name = '', message, stack = '' } = Object(error) as Partial<Error>;
    // A library's own words, such as a mock server's, are no behaviour of the project's.
    const isForeign = /node_modules|\(?node:/.test(/^\s+at .*$/m.exec(stack)?.[0] ?? '') && error !== trace.thrown;
    const isBehaviour = typeof message === 'string' && !isCrash(error) && !isForeign && !name.includes('Assert');
    if (this.recording.ending === 'returned') this.recording.ending = isBehaviour ? 'threw' : 'crashed';
    if (isBehaviour) this.recording.thrown = { name: (error as Error).constructor.name, message };
  }

  async after(name: string, result: unknown): Promise<void> {
    if (!this.isSeed && this.recording.ending === 'returned') await this.lookout.atResult(name, result);
    if (this.screen && this.recording.ending === 'returned') return this.afterRender(this.screen);
    this.step(undefined);
    if (!this.isSeed) this.lookout.after();
  }

  /** Mocks and state are looked at first, since a test does not wait for them. */
  private async afterRender(screen: Queries): Promise<void> {
    if (!this.isSeed) this.lookout.after();
    this.recording.sightings.push(...(await sightingsOn(screen)));
    if (this.hasPageCrashed) this.recording.ending = 'crashed';
    this.step(undefined);
  }

  async see(expression: string, read: () => Promise<unknown>): Promise<void> {
    if (!this.isSeed)
      await read().then(
        (value) => this.lookout.at('read', expression, value),
        () => undefined,
      );
  }
}

/** Gives the function after which no timer that was set meanwhile keeps the process waiting. */
function watchTimers(): () => void {
  const timers: NodeJS.Timeout[] = [];
  const init = (_id: number, type: string, _trigger: number, resource: object): unknown =>
    type === 'Timeout' && timers.push(resource as NodeJS.Timeout);
  const hook = createHook({ init }).enable();
  return () => {
    hook.disable();
    for (const timer of timers) timer.unref();
  };
}

export function install(settings: Settings): void {
  if (PROBES in globalThis) return;
  let running: Run | undefined;

  async function candidate(orders: Orders, body: (run: Run) => Promise<void>): Promise<void> {
    const write = (line: LogLine): void => appendFileSync(orders.log, `${JSON.stringify(line)}\n`);
    const start = now();
    // Each test file may have a process of its own, and they share the time.
    const spent = `${orders.log}.spent`;
    if (statSync(orders.log).size === 0) {
      writeFileSync(spent, '');
      write({ file: null });
    }
    if (statSync(spent).size * TICK_MS > orders.batchMs) return;
    write({ started: orders.id });
    const run = (running = new Run(orders, settings));
    const { recording } = run;
    const leave = guardBorder(orders.allowed, recording.reached);
    Object.assign(state, { inCase: true, fuel: FUEL });
    probes.mutant = orders.mutant;
    const releaseTimers = watchTimers();
    let timer: NodeJS.Timeout | undefined;
    const isLate = await Promise.race([
      body(run).then(
        () => false,
        (error: unknown) => (
          Object.assign(recording, { ending: 'broken', trouble: String(error).slice(0, 200) }),
          false
        ),
      ),
      new Promise<boolean>((resolve) => (timer = after(resolve, orders.limitMs, true))),
    ]);
    cancel(timer);
    releaseTimers();
    run.unwatch?.();
    run.step(undefined);
    if (isLate || state.fuel < 0) recording.ending = 'lost';
    if (leave()) recording.ending = 'blocked';
    Object.assign(state, { inCase: false, fuel: Infinity });
    probes.mutant = running = undefined;
    recording.ms = Math.round((now() - start) * 1000);
    appendFileSync(spent, '.'.repeat(Math.round(recording.ms / TICK_MS)));
    write(recording);
  }

  const caught = (error: unknown): void => {
    if (running && isCrash(error) && running.recording.ending === 'returned') running.recording.ending = 'crashed';
  };
  const given = (line: number, args: ArrayLike<unknown>): void => running?.given(line, args);
  state.fuel = Infinity;
  Object.defineProperty(globalThis, PROBES, {
    value: Object.assign(probes, { candidate, caught, given }),
    configurable: true,
  });
}
