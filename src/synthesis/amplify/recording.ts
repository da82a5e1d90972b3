// What heal tells the recorder in a candidate, and what that writes to the log: one line of JSON for each run.
import type { Reply } from '../harness/protocol.ts';
import type { Thrown } from '../model/cases.ts';
import type { Value } from '../model/values.ts';

export interface Orders {
  id: number;
  log: string;
  mutant?: string | undefined;
  /** The programs and hosts that it may reach. Without a list it is a seed, which may reach any. */
  allowed?: string[] | undefined;
  /** To look for in text that is too long to state. */
  phrases: string[];
  limitMs: number;
  /** Once the candidates of a run have taken this long, the rest are passed over. */
  batchMs: number;
  /** The same with the time of their fixtures, which may build an application for each. */
  wallMs: number;
}

/** Something that a test could look at after its act. */
export interface Sighting {
  /** `calls` are a mock's, each as the list of its arguments. `read` is what the seed's own assertions looked at. */
  sort: 'status' | 'result' | 'body' | 'screen' | 'read' | 'calls' | 'state' | 'header';
  expression: string;
  value: Value;
  /** With it, the value says whether the expression's text holds this. */
  phrase?: string;
  /** A statement that has to come first. */
  prelude?: string;
  /** For `state`: the act left it as it was. */
  isSame?: boolean;
  /** The library of a mock, where the language has several. */
  idiom?: string;
  /** For `screen`. Without an aspect, the value is true, or null for an element that has gone. */
  element?: ScreenElement;
  /** It came about only some time after the act. */
  isLate?: boolean;
}

/** As a user would find it: by its role and name, or by its text. */
export interface ScreenElement {
  role?: string;
  label?: string;
  aspect?: 'text' | 'href' | 'value' | 'disabled' | 'checked';
}

/** What one step ran of the target's file. The act's step is the one after the set-up. */
export interface Trace extends Pick<Reply, 'lines' | 'evaluations' | 'sought' | 'coerced'> {
  step: number;
}

export interface Recording {
  id: number;
  /** The id of the mutant that it ran against. The rig adds it. */
  mutant?: string | undefined;
  /** `broken` did not get to its act, and `blocked` reached for a program or host that its seed did not. */
  ending: 'returned' | 'threw' | 'crashed' | 'broken' | 'blocked' | 'lost';
  traces: Trace[];
  sightings: Sighting[];
  /** `fields` stand for an error whose message is no text. */
  thrown?: Thrown & { reference?: string; fields?: Value };
  /** For a seed: the arguments with which each function of the target's file was first called, by its line. */
  given?: Record<number, Value[]>;
  /** Why it is broken. */
  trouble?: string | undefined;
  /** The act gave a promise. */
  isAwaited?: boolean;
  /** The programs that it started, and the hosts that it connected to. */
  reached: string[];
  ms: number;
}

/** A candidate announces itself, so that one which ends the process can be told from those that never ran. */
export type LogLine = Recording | { started: number } | { file: unknown };

export const isSound = ({ ending }: Recording): boolean => ending === 'returned' || ending === 'threw';
