// What the amplifier needs from a language. The amplifier itself knows syntax only through this and the notation.
import type { ParsedFile, SyntaxNode, TestDeclaration } from '../../languages/parse.ts';
import type { Mutant } from '../../verify/mutants/mutants.ts';
import type { Branch } from '../model/subject.ts';
import type { Value } from '../model/values.ts';
import type { Notation } from '../reading/notation.ts';
import type { Act, Draft, Heading, Seed, Step, Edit } from './draft.ts';
import type { Verdict } from './facts.ts';
import type { Probe } from './probe.ts';
import type { Orders } from './recording.ts';
import type { HandlerRule, Wants } from './wants.ts';

export interface Amplifier {
  notation: Notation;
  /** Undefined for a test that cannot be run by itself, such as one with a computed title. */
  dissect(test: TestDeclaration): { heading: Heading; steps: Step[] } | undefined;
  /** A step that stands between the code and the outside. No edit takes one away. */
  stubs: RegExp;
  /** A step of a driver's whose values only the language's own edits vary. */
  answers?: RegExp;
  /** A step that puts back what the test changed. */
  cleansUp: RegExp;
  /** One of those that empties what a hook would complain of. */
  resets?: RegExp;
  /** A step that later reads need, though it gives them no variable. */
  refreshes?: RegExp;
  /** Its runner starts quickly, and its warm host would hide what tests need of a process. */
  startsAnew?: boolean;
  handlersOf: HandlerRule;
  /** A step by itself may not parse. This goes after it. */
  completionOf(text: string): string;
  stepOf(act: Act, seed: Seed): string;
  literal(value: Value, seed: Seed): string;
  field(key: string, value: string, seed: Seed): string;
  /** The edits that only the language can make: to stubs, and to what is called. */
  editsOf(draft: Draft, wants: Wants, probe: Probe): Edit[];
  /** A name by which a test file can call what the target's file exports. */
  referenceTo(name: string, seed: Seed): string;
  /** Tests from the standard tools that the project has, for a target that none of its own comes near. */
  drive?(wants: Wants): Promise<Seed[]>;
  /** Whether to try the drivers before these tests of the project's, since none of them is about the target. */
  isBestDriven?(wants: Wants, seeds: Seed[]): boolean;
  /** The draft without what its edits have left idle. */
  tidied?(probe: Probe, wants: Wants): Draft;
  /** The target's file with its probes and mutants, and any further files that it needs, by repository path. */
  instrument(mutants: Mutant[], log: string): { text: string; files: Record<string, string> };
  /** By the numbers that recordings use. `reported` is what the recorder said of the file. */
  branchesOf(reported: unknown): Branch[];
  /** A test that runs the draft and records it. */
  candidateOf(draft: Draft, orders: Orders): string;
  /** The finished test, and the name that it is declared with. `words` are its outcome and scenario. */
  testOf(draft: Draft, verdict: Verdict, name: string): string;
  nameOf(words: string, seed: Seed): string;
  /** The file with the tests after their seeds and with their imports, and without the `removed` ones. */
  compose(file: ParsedFile, added: Placed[], removed: SyntaxNode[], records: boolean): string;
}

export interface Placed {
  seed: Seed;
  text: string;
}
