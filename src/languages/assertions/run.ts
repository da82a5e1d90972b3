import type { ParsedFile } from '../parse.ts';
import type { Behaviour, AssertionRules, Hollow } from './dialect.ts';
import type { Codebase } from './codebase.ts';
import type { IrTerm } from './terms.ts';
import { type Frame, madeFrom, type LoweredFile, type Symbolic } from './values.ts';

export type Event = {
  line: number;
  /** It is in a helper that was called for its result. */
  inPassing?: boolean;
  /** The key of a request that has to be sent for it to happen. */
  request?: string;
} & (
  | { is: 'assert'; claim: Symbolic; /** What must hold for it to be reached. */ guards: Symbolic[]; soft?: boolean }
  | { is: 'hollow'; why: Hollow }
  | { is: 'unseen'; name: string }
  | { is: 'plan' }
);

export type Happening = Event extends infer One ? (One extends Event ? Omit<One, 'line'> : never) : never;

export interface Double extends Behaviour {
  /** For a spy that is to behave so once: the moment after which it may be the real code again. */
  until?: number;
  /** Made outside the test, where it is not seen who gets it. */
  isShared?: boolean;
  /** How many functions were being read when it was made. */
  depth?: number;
  /** For one that the test made: how many calls to outside code came before it. */
  since?: number;
}

/** The state of reading one test from top to bottom. */
export interface Run {
  parsed: ParsedFile;
  file: LoweredFile;
  dialect: AssertionRules;
  codebase: Codebase;
  evaluate(term: IrTerm, frame: Frame, discarded?: boolean): Symbolic;
  events: Event[];
  guards: Symbolic[];
  /** How the statements being read were left, if they were. */
  ended?: 'return' | 'throw' | 'break';
  returned: Symbolic[];
  /** The functions being read, outermost first. */
  stack: Symbolic[];
  /** Set while reading code that is not the test's own, such as the definition of an outer variable. */
  aside: boolean;
  line: number;
  moment: number;
  steps: number;
  /** By key. */
  doubles: Map<string, Double>;
  stored: Map<string, Symbolic>;
  /** The keys of all that was passed to code outside the test. */
  handed: Set<string>;
  /** By callee's key, the last call that the test made outside a callback, and how many of `calls` came before. */
  ownCalls: Map<string, { call: Symbolic; since: number }>;
  /** The keys of all that is awaited, or goes to something that may await it. */
  awaited: Set<string>;
  /** The keys of the functions that were read as callbacks. */
  calledBack: Set<string>;
  /** Every call to code outside the test. */
  calls: Symbolic[];
  privateMember?: string;
  /** A fixture asserts something when the test is over. */
  checkedByFixture?: boolean;
  topFrames: Map<LoweredFile, Frame>;
  /** Definitions that are being worked out, to stop at a circle. */
  pending: Set<unknown>;
}

export function emit(run: Run, happening: Happening): void {
  if (!run.aside) run.events.push({ ...happening, line: run.line });
}

export function emitClaim(run: Run, claim: Symbolic, soft?: boolean): void {
  emit(run, { is: 'assert', claim, soft, guards: [...run.guards] });
}

/** Reads code that may not run. Guards that it adds end with it. Gives how it was left. */
export function guarded(run: Run, guard: Symbolic | undefined, work: () => void): Run['ended'] {
  const depth = run.guards.length;
  if (guard) run.guards.push(guard);
  work();
  run.guards.length = depth;
  const { ended } = run;
  run.ended = undefined;
  return ended;
}

/** A double that the test made, and that no other code has had the chance to change. */
export function isOwnDouble({ doubles, handed }: Run, { is, key }: Symbolic): boolean {
  return is === 'call' && doubles.get(key)?.isShared === false && !handed.has(key);
}

export function noteAwaited({ awaited }: Run, value: Symbolic): void {
  for (const { key } of madeFrom(value, (part) => part !== value && awaited.has(part.key))) awaited.add(key);
}

export function aside<Result>(run: Run, work: () => Result): Result {
  const { aside: was, ended, line, moment } = run;
  Object.assign(run, { aside: true, ended: undefined });
  const result = work();
  Object.assign(run, { aside: was, ended, line, moment });
  return result;
}

/** The checks made between two points of the run can no longer fail the test. */
export function swallow({ events }: Run, from: number, to = events.length): void {
  events.slice(from, to).forEach((event, at) => {
    if (event.is === 'unseen' || (event.is === 'assert' && !event.soft)) {
      events[from + at] = { is: 'hollow', why: 'swallowed', line: event.line };
    }
  });
}
