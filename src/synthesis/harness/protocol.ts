// What heal and a language's runtime say to each other: one line of JSON each way, and a reply starts with U+0001.
import type { Patch } from '../../languages/mutations/rules.ts';
import type { Case, Outcome } from '../model/cases.ts';
import type { Outside } from '../model/outside.ts';
import type { Callee, Value } from '../model/values.ts';

/** The first message. A language adds what its runtime needs to load the file. */
export interface InitMessage {
  root: string;
  /** The target's file, from the root. */
  file: string;
  outside: Outside;
  /** The one folder in which a case may write, if its setting has a folder. */
  folder: string;
  /** All that will be asked for, by id. */
  mutants: Record<string, Patch>;
  /** This process only checks the chosen tests, so it need not report what it loaded. */
  isSpare: boolean;
}

/** `refused` is a file outside the repository that the target's file wanted. */
export type InitReply<Loaded> = (Loaded & { entries: Callee[] }) | { error: string; refused?: string | null };

/** It gets one reply for each case. */
export interface RunMessage {
  cases: Case[];
  /** The id of the mutant to run them against. Its replies need no trace. */
  mutant?: string | undefined;
  /** One after another, without loading the file afresh between them. */
  together?: boolean;
}

/** A condition's value: null where the code only came by it. A comparison has its sort and its operands too. */
export type Evaluation = [site: number, result: boolean | null, sort?: 'equality' | 'order', ...operands: Operand[]];

/** A plain number or text stands for itself, which keeps a long trace short. */
export type Operand = number | string | Value;

export type Reply<Result extends Outcome = Outcome> = Omit<Result, 'approaches' | 'compared'> & {
  evaluations: Evaluation[];
};

/** In a loop a runtime reports only the first few evaluations of a condition to each result, and the latest. */
export const MAX_EVALUATIONS = 4;
