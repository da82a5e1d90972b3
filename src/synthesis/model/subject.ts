// The target's file as the search sees it.
import type { NamingStyle } from '../naming/style.ts';
import type { Case, Outcome } from './cases.ts';
import type { Need } from './setting.ts';
import type { Slot } from './shapes.ts';
import type { Call, Callee, Field, Value } from './values.ts';

/** The target's whole file is beyond this generator. The message says why, as a clause: "its file does not load". */
export class CannotTest extends Error {}

export interface Harness {
  /** Each case meets the file freshly loaded, as it is or with a mutant. When processes are lost, the last may get no outcome. */
  run(cases: Case[], mutant?: string): Promise<Outcome[]>;
  /** One after another after a single load, as the tests of a file run. */
  runTogether(cases: Case[]): Promise<Outcome[]>;
  close(): void;
}

/** The target's file, loaded and ready to be called. */
export interface Subject extends Harness {
  /** The file's public functions, classes and constants, and the makers of other types that they take. */
  entries: Callee[];
  /** The public members of a type that an outcome has named. */
  membersOf(type: string): Callee[];
  signatureOf(callee: Callee): Signature;
  /** Literals from the code, and the sources of its regular expressions. */
  constants: { value: Value; line: number }[];
  /** Those that only it or only another version has. */
  constantsApartFrom?(version: string): Value[];
  patterns: { source: string; line: number }[];
  /** By the numbers that outcomes use. */
  branches: Branch[];
  needs: Need[];
  examples: Example[];
  /** Literals that the project's tests hold under a name, as in a table of cases. */
  samples?: Field[];
  /** Strings that its docs show, for whatever parameter. */
  texts?: string[];
  /** Values to try where nothing is known of a parameter, beyond numbers, strings, lists and records. */
  oddities: Value[];
  /** Whether the test for `expected` would end in an error of its own on `actual`, before an assertion could fail. */
  breaksOn?(expected: Outcome, actual: Outcome): boolean;
  /** As source code. */
  show(value: Value): string;
  showCalls(calls: Call[]): string;
  /** What a reader calls it: `total`, `Cart.total`. `type` is that of its receiver. */
  nameOf(callee: Callee, type?: string): string;
  naming: NamingStyle;
  /** Adds the tests to the brief's test file, or to a new one, and gives the name that each is declared with. A table's rows share one. */
  write(tests: PlannedTest[]): Promise<string[]>;
}

export interface Signature {
  parameters: Slot[];
  /** Whether the shapes were written down by the author. Only then can a crash be worth a report. */
  declared: boolean;
  /** Whether its docs ask more of the input than its types do. A crash may then be the caller's fault. */
  hasPrecondition?: boolean;
  /** A method that the receiver has from its base class, on which a test of it would read better. */
  inherited?: boolean;
  /** Where it starts, if it is in the target's file. */
  line?: number;
}

/** Words with which docs ask more of the input than its type. */
export const PRECONDITION =
  /\b(must|at least|(non-?|not (be )?|never )empty|assum\w+|requires?|expects?|preconditions?|throws|caller)\b/i;

/** One way that a condition can go. For `a < b` there are three: true, false, and the boundary, where they are equal. */
export interface Branch {
  line: number;
  /** For a test's name, such as `price is below 0`. Left out where it would tell a reader nothing. */
  phrase?: string;
  boundary?: boolean;
  /** Whether this is the way that the author singled out, and not the way past it. Only such a phrase names a test. */
  telling?: boolean;
  /** The branch that rules this one out. In a loop a call may take both, and then neither describes it. */
  opposite?: number;
}

/** A call found in the project. Those in `test` are taken to be checked already. */
export interface Example {
  from: 'doc' | 'test' | 'caller';
  calls: Call[];
  /** What the docs say that it returns. */
  expected?: Value;
  file: string;
  line: number;
}

export interface PlannedTest extends Case {
  /** The name of the target that it is for. */
  target: string;
  /** What is called, such as `Cart.total`: the title of a suite, or the start of a title that stands alone. */
  group: string;
  /** The outcome and the scenario: `returns 80 when tier is 'gold'`. An identifier starts with the group. */
  name: string;
  /**
   * What to assert: `thrown`, or else all of `observed`. Opaque parts are passed over, and a number for which
   * `placesOf` gives an answer is compared to that many decimal places.
   */
  outcome: Outcome;
  /** The expected values are today's, and the test's comment will say so. Otherwise a person chose them. */
  pins: boolean;
  /** The id of the undone fix that it fails on. */
  guards?: string | undefined;
}
