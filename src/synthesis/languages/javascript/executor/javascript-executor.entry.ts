// The confined process in which the built-in generator tried a project's JavaScript and TypeScript.
import readline from 'node:readline';
import { approachesOf } from '../../../harness/distances.ts';
import type { InitMessage, InitReply, Reply, RunMessage } from '../../../harness/protocol.ts';
import { type Case, counterpartIn } from '../../../model/cases.ts';
import { confine, watchGlobals } from './confine.ts';
import { Loader } from './loader.ts';
import type { ScriptInit, ScriptLoaded, ScriptOutcome } from './messages.ts';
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
const send = (reply: InitReply<ScriptLoaded> | Reply<ScriptOutcome>): boolean => write(`\u0001${stringify(reply)}\n`);

function open(init: InitMessage & ScriptInit): (request: RunMessage) => Promise<void> {
  hideOutside(init);
  const loader = new Loader(init);
  const patterns = patternsBuiltBy(() => loader.reload(undefined));
  const surface = new Surface(loader, init.surfaces, init.privateNames);
  const performer = new Performer(surface, init);
  const restoreGlobals = watchGlobals();
  send({ entries: surface.entries, patterns });

  const attempt = async (tried: Case, { mutant }: RunMessage, world: number, afresh: boolean): Promise<Reply> => {
    enterWorld(world);
    try {
      if (afresh) loader.reload(mutant);
    } catch {
      return { ending: 'crashed', steps: [], observed: [], lines: [], evaluations: [] };
    }
    // Timers that a module starts as it loads are not the case's.
    enterWorld(world);
    const outcome = await performer.perform(tried);
    return restoreGlobals() ? { ...outcome, ending: 'stateful', observed: [] } : outcome;
  };

  const steadyOutcome = async (tried: Case, request: RunMessage, afresh: boolean): Promise<Reply> => {
    let outcome = await attempt(tried, request, 0, afresh);
    if (request.mutant || request.together) return outcome;
    const { sensitive } = state;
    // An object may hold a number from a counter in its module. Its other fields can be checked all the same.
    const again =
      outcome.observed.some(({ value }) => value.kind === 'record') && (await attempt(tried, request, 0, false));
    if (again && again.ending === outcome.ending) outcome = withCommonValues(outcome, again);
    if (!sensitive) return outcome;
    for (let world = 1; world < WORLDS.length && /returned|threw|crashed/.test(outcome.ending); world++) {
      outcome = agreed(outcome, await attempt(tried, request, world, true));
    }
    return outcome;
  };

  return async (request) => {
    const { cases, together } = request;
    for (const [index, tried] of cases.entries()) {
      const outcome = await steadyOutcome(tried, request, !together || index === 0);
      if (residentMemory() > MAX_MEMORY) exit(1);
      send({ ...outcome, members: surface.news });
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
function agreed(one: Reply, other: Reply): Reply {
  const course = ({ ending, thrown, evaluations, lines }: Reply): string =>
    stringify([
      ending,
      thrown?.message,
      lines,
      approachesOf(evaluations).approaches.map(([, distance]) => Math.min(distance, SAFE_DISTANCE)),
    ]);
  if (course(one) !== course(other)) return { ...one, ending: 'unsteady', observed: [] };
  return withCommonValues(one, other);
}

const withCommonValues = (one: Reply, other: Reply): Reply => ({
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
    if (answer) await answer(parse(line) as RunMessage);
    else {
      try {
        answer = open(parse(line) as InitMessage & ScriptInit);
      } catch (error) {
        send({ error: String(error).split('\n')[0] as string, refused: loading.refused });
      }
    }
  }
}

void serve().finally(() => exit(0));
