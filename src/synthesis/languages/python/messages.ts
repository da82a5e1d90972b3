// What executor/heal_executor.py adds to harness/protocol.ts.
import type { Observation, Outcome, Thrown, Use } from '../../model/cases.ts';
import type { Clue } from '../../model/clues.ts';
import type { Shape, Slot } from '../../model/shapes.ts';
import type { ConditionSite } from '../../naming/conditions.ts';
import type { Signature } from '../../model/subject.ts';
import type { Callee, Value } from '../../model/values.ts';

export interface PythonInit {
  /** The start of `sys.path`. */
  paths: string[];
  module: string;
  text: string;
  /** The module of settings to set Django up with, before the file loads. */
  djangoSettings?: string | undefined;
}

/** Any reply may tell of signatures and types that the executor has met for the first time. */
export interface News {
  /** By the callee's kind and source. */
  signatures?: Record<string, ReadSignature>;
  /** `reference` is how a test names the class, if it can import it. */
  types?: Record<string, { members: Callee[]; reference?: string | false | null }>;
}

export interface PythonLoaded extends News {
  entries: Callee[];
  /** The own names of entries that have others too. */
  aliases: Record<string, string>;
  /** `results` are by the line of the code: what it gave or raised, and what the docs say. */
  doctests: {
    code: string;
    line: number;
    results: Record<number, { gave?: Value; raised?: string; expected?: Value }>;
  }[];
  conditions: ProbedCondition[];
}

export interface ProbedCondition extends ConditionSite {
  /** Where it starts and ends. An `except` has none. */
  span?: [line: number, utf8Column: number][];
}

/** `also` is a type that the code tests for, which says nothing about what else it takes. */
export type PythonClue = Clue | { kind: 'also'; shape: Shape };

export interface PythonSignature extends Signature {
  /** For a special method, the syntax that uses it: `{0}[{1}]`. */
  form?: string;
}

export interface ReadSignature extends Omit<PythonSignature, 'parameters'> {
  docstring?: string;
  parameters: (Omit<Slot, 'shape'> & { shape?: Shape; clues?: PythonClue[] })[];
}

export interface PythonError extends Thrown {
  reference?: string;
  /** Without it, `str` itself fails on the error. */
  hasText?: boolean;
}

export interface PythonOutcome extends Outcome, News {
  /** `caught` is the class of an error that a call raised, and that later calls look at. */
  steps: { type?: string; awaited?: boolean; use?: Use; caught?: string }[];
  observed: (Observation & { unchanged?: boolean })[];
  thrown?: PythonError;
  /** Where the observed output went. */
  stream?: 'stdout' | 'stderr';
  /** The class of a warning that the last call gave. */
  warning?: string;
}
