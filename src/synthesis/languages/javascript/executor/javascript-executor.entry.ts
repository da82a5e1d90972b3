// The confined process in which the built-in generator calls a project's JavaScript and TypeScript.
import readline from 'node:readline';
import { type Case, counterpartIn, LOST, type Outcome } from '../../../model/cases.ts';
import { confine, watchGlobals } from './confine.ts';
import { Loader } from './loader.ts';
import type { InitMessage, Reply, Request, InitReply } from './messages.ts';
import { hideOutside, loading } from './outside.ts';
import { Performer } from './perform.ts';
import { common } from './snapshot.ts';
import { state } from './state.ts';
import { Surface } from './surface.ts';
import { controlWorld, enterWorld, WORLDS } from './worlds.ts';

/** Buffers lie outside the heap, whose limit is Node's to keep. */
const MAX_MEMORY = 1024 ** 3;
/** A second, where it is the clock that a condition looks at. */
const SAFE_DISTANCE = 1000;
const MAX_PATTERNS = 100;
const write = process.stdout.write.bind(process.stdout);
const exit = (Reflect.get(process, 'reallyExit') as (code: number) => never).bind(process);
const residentMemory = process.memoryUsage.rss;
const { stringify, parse } = JSON;
const send = (reply: InitReply | Reply): boolean => write(`\u0001${stringify(reply)}\n`);

function open(init: InitMessage): (request: Request) => Promise<void> {
  hideOutside(init.root, init.outside);
  const loader = new Loader(init);
  const patterns = patternsBuiltBy(() => loader.reload(undefined));
  const surface = new Surface(loader, init.surfaces, init.privateNames);
  const performer = new Performer(surface, init.root);
  const restoreGlobals = watchGlobals();
  send({ entries: surface.entries, patterns });

  const attempt = async (calls: Case, { variant }: Request, world: number, afresh: boolean): Promise<Outcome> => {
    enterWorld(world);
    try {
      if (afresh) loader.reload(variant?.id);
    } catch {
      return { ...LOST, ending: 'crashed' };
    }
    // Timers that a module starts as it loads are not the case's.
    enterWorld(world);
    const outcome = await performer.perform(calls);
    return restoreGlobals() ? { ...outcome, ending: 'stateful', observed: [] } : outcome;
  };

  const steadyOutcome = async (calls: Case, request: Request, afresh: boolean): Promise<Outcome> => {
    let outcome = await attempt(calls, request, 0, afresh);
    if (request.variant || request.together) return outcome;
    const { sensitive } = state;
    // An object may hold a number from a counter in its module. Its other fields can be checked all the same.
    const again =
      outcome.observed.some(({ value }) => value.kind === 'record') && (await attempt(calls, request, 0, false));
    if (again && again.ending === outcome.ending) outcome = withCommonValues(outcome, again);
    if (!sensitive) return outcome;
    for (let world = 1; world < WORLDS.length && /returned|threw|crashed/.test(outcome.ending); world++) {
      outcome = agreed(outcome, await attempt(calls, request, world, true));
    }
    return outcome;
  };

  return async (request) => {
    const { cases, variant, together } = request;
    if (variant?.code !== undefined) loader.addVariant(variant.id, variant.code);
    for (const [index, calls] of cases.entries()) {
      const outcome = await steadyOutcome(calls, request, !together || index === 0);
      if (residentMemory() > MAX_MEMORY) exit(1);
      send({ ...outcome, ...(surface.news && { members: surface.news }) });
      surface.news = undefined;
    }
  };
}

function patternsBuiltBy(load: () => void): string[] {
  const sources = new Set<string>();
  const original = RegExp;
  globalThis.RegExp = new Proxy(original, {
    construct(_, args, subclass): RegExp {
      const pattern = Reflect.construct(original, args, subclass) as RegExp;
      if (sources.size < MAX_PATTERNS) sources.add(pattern.source);
      return pattern;
    },
  });
  try {
    load();
  } finally {
    globalThis.RegExp = original;
  }
  return [...sources];
}

/** What holds in both worlds. If the way through the code differs, or even comes near to it, nothing does. */
function agreed(one: Outcome, other: Outcome): Outcome {
  const course = ({ ending, thrown, approaches, lines }: Outcome): string =>
    stringify([ending, thrown?.message, lines, approaches.map(([, distance]) => Math.min(distance, SAFE_DISTANCE))]);
  if (course(one) !== course(other)) return { ...one, ending: 'unsteady', observed: [] };
  return withCommonValues(one, other);
}

const withCommonValues = (one: Outcome, other: Outcome): Outcome => ({
  ...one,
  observed: one.observed.map((seen) => ({ ...seen, value: common(seen.value, counterpartIn(other, seen)) })),
});

async function serve(): Promise<void> {
  const lines = readline.createInterface({ input: process.stdin });
  confine();
  controlWorld();
  for (const event of ['unhandledRejection', 'uncaughtException']) process.on(event, () => (state.unsteady = true));
  let answer: ReturnType<typeof open> | undefined;
  for await (const line of lines) {
    if (answer) await answer(parse(line) as Request);
    else {
      try {
        answer = open(parse(line) as InitMessage);
      } catch (error) {
        send({ error: String(error).split('\n')[0] as string, refused: loading.refused });
      }
    }
  }
}

void serve().finally(() => exit(0));
