import type { Outcome } from '../model/cases.ts';
import type { Slot } from '../model/shapes.ts';
import type { Call, Value } from '../model/values.ts';

/** All that a language tells the namer, its conditions aside. */
export interface NamingStyle {
  /** Joins words into a test's whole name. Without it, names are titles, which may hold literals. */
  identifier?(words: string): string;
  /** Its word for plain data with named fields. */
  record: string;
  verbsOf(outcome: Outcome): [returns: string, throws: string];
  /** What a call did, where only the language can tell: `warns`. */
  outcomeOf?(outcome: Outcome): string | undefined;
  /** What an object shows as a whole, such as its items or its text. */
  viewOf?(value: Value): Value | undefined;
  /** Those that a call really passes, where that is not all of them. */
  argumentsOf?(call: Call): PassedArgument[];
}

export interface PassedArgument {
  value: Value;
  slot: Slot;
}
