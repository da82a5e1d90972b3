import type { Fixture } from './setting.ts';
import type { Call, Callee, Value } from './values.ts';

/** A test without its assertions. */
export interface Case {
  setting: Fixture[];
  /** The last is the one observed, and those before it set the scene. */
  calls: Call[];
}

export const caseOf = (calls: Call[], setting: Fixture[] = []): Case => ({ setting, calls });

export interface Observation {
  /**
   * A number is the index of an argument that the call changed, or of a recorder. `output` is what it printed,
   * `files` what the setting's folder holds if that changed, and `stub` the arguments of each call to its stub.
   */
  subject: 'result' | 'receiver' | 'output' | 'files' | 'stub' | number;
  /** For a recorder that an earlier call was given, the index of that call. */
  call?: number;
  /** For the receiver, only the public fields that changed. */
  value: Value;
}

export interface Thrown {
  /** The class's name, and where a test can import it if it is the project's own. Empty when a test cannot name it. */
  name: string;
  exported?: Callee;
  message: string;
  /** Where it came from, if that is in the target's file. */
  line?: number;
  /** It arose in the target's file itself: not in a helper elsewhere, a package or the platform, nor for want of a global. */
  isOwn?: boolean;
  /** A callback of the test's own threw it, and the code merely let it through. */
  isPassedOn?: boolean;
}

/** How far a condition was from going one way: 0 when it did. */
export type Approach = [branch: number, distance: number];

/** How a test consumes a result. */
export type Use = 'enter' | 'drain' | 'sample' | 'collect';

export interface Outcome {
  /**
   * `threw` is on purpose and `crashed` is not. `blocked` reached for files, processes or the network.
   * `unsteady` depends on time, locale, chance or the environment. `stateful` changes the globals, or shows
   * what earlier calls left there.
   * `lost` ran too long, ran out of memory or exited.
   */
  ending: 'returned' | 'threw' | 'crashed' | 'blocked' | 'unsteady' | 'stateful' | 'lost';
  /**
   * One for each call that was started. `type` is a key for `Subject.membersOf`: a class's name, if it has one.
   * The `use` of an iterator with no end in sight is `sample`, and its result is then only its start.
   */
  steps: { type?: string; awaited?: boolean; use?: Use }[];
  observed: Observation[];
  thrown?: Thrown;
  /** The lines of the target's file that the calls ran, loading aside. */
  lines: number[];
  /** In the order first met. */
  approaches: Approach[];
  /** Pairs that the code compared and found unequal. Where an input holds one, the other is worth a try. */
  compared: [Value, Value][];
  /** Texts in which the code looked for something, each with a regular expression for what it looked for. */
  sought?: [text: string, pattern: string][];
  /** The code did arithmetic on what is no number, or the like: a sign of input that nobody would pass. */
  coerced?: boolean;
}

export const LOST: Outcome = { ending: 'lost', steps: [], observed: [], lines: [], approaches: [], compared: [] };

/** It cost a whole process, and not just its share of steps. */
export const isLethal = ({ ending, steps }: Outcome): boolean => ending === 'lost' && steps.length === 0;

export const branchesTaken = ({ approaches }: Outcome): number[] =>
  approaches.flatMap(([branch, distance]) => (distance === 0 ? [branch] : []));

/** What `outcome` saw of the same thing. */
export const counterpartIn = (
  { observed }: Pick<Outcome, 'observed'>,
  { subject, call }: Observation,
): Value | undefined => observed.find((other) => other.subject === subject && other.call === call)?.value;

export const resultOf = ({ observed }: Outcome): Value | undefined =>
  observed.find(({ subject }) => subject === 'result')?.value;

export const lastCall = (calls: Call[]): Call => calls.at(-1) as Call;

/** Without one call, and without those that need its result. */
export function withoutCall(calls: Call[], index: number): Call[] {
  const places = new Map<number, number>();
  const kept: Call[] = [];
  for (const [at, call] of calls.entries()) {
    if (at === index || (call.on !== undefined && !places.has(call.on))) continue;
    places.set(at, kept.length);
    kept.push(call.on === undefined ? call : { ...call, on: places.get(call.on) as number });
  }
  return kept;
}
