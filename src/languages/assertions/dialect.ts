import type { RepoFiles } from '../pairing/repo-files.ts';
import type { TestDeclaration } from '../syntax/declarations.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import type { Syntax } from '../syntax/syntax.ts';
import type { PatternName, Routine, IrTerm } from './terms.ts';
import type { Symbolic } from './values.ts';

/**
 * What a call to a test library does. A claim is a value that must be true: an ordinary comparison, or one of the
 * operations `exists`, `matches`, `throws`, `succeeds`, `completes`, `called`, `ordered` and `typed`.
 */
export type Effect =
  | {
      is: 'assert';
      claim: Symbolic;
      /** It is recorded, not thrown, so no handler can swallow it. */
      soft?: boolean;
      /** It is checked only if this request is sent. */
      request?: Symbolic;
    }
  | { is: 'hollow'; why: Hollow }
  /** It changes none of its arguments, as with the `expect(x)` before a matcher. */
  | { is: 'inert'; gives?: Symbolic }
  /** Makes `target`, or else the call's result, a test double. With no behaviour it only spies. */
  | ({ is: 'double'; target?: Symbolic; /** Only the next call behaves so. */ once?: boolean } & Behaviour)
  /** Gives the text of the file that `from` names. */
  | { is: 'read'; from: Symbolic[]; /** It is a search that throws when it finds nothing. */ checks?: boolean }
  | { is: 'source' }
  /** Discards the failures of its callbacks, its `with` block, or the promise that it is called on. */
  | { is: 'swallow' }
  /** Counts the assertions that run, so that reaching one is itself checked. */
  | { is: 'plan' }
  | { is: 'unseen' };

/** What a double does in place of the code. */
export interface Behaviour {
  gives?: Symbolic;
  runs?: Symbolic;
  /** It throws, or gives a rejected promise. */
  throws?: boolean;
}

export type Hollow =
  | 'literals'
  | 'itself'
  | 'always_true'
  | 'tuple'
  | 'stub'
  | 'swallowed'
  | 'unreachable'
  | 'no_matcher'
  | 'never_sent'
  | 'own_error'
  | 'always_fails';

export interface CallSite {
  /** Whether nothing uses the result. */
  discarded: boolean;
  /** Whether it stands in a function that other code calls. */
  inCallback: boolean;
  isDouble(value: Symbolic | undefined): boolean;
  load(specifier: string): Symbolic;
  /** The text of a production file. */
  read(path: string): string | undefined;
}

/** How one language's tests are written. All the judging is shared. */
export interface AssertionRules {
  lower(file: { root: SyntaxNode; syntax: Syntax }, tests: TestDeclaration[], isTestFile: boolean): Routine;
  /** Given each call that is not to a helper, and each member that is read and thrown away. */
  effectOf(value: Symbolic, site: CallSite): Effect | undefined;
  /** Whether a call into a package, or to an undeclared name, is known to check nothing. */
  isHarmless(call: Symbolic): boolean;
  /** Whether the member is a double's record of its calls. */
  isCallRecord?(member: Symbolic, onDouble: boolean): boolean;
  /** Whether the call sends the request that it is made on, as awaiting it would. */
  sends?(call: Symbolic): boolean;
  /** Whether the language's own lists, strings and the like have a method of this name. */
  isBuiltInMethod?(name: string): boolean;
  /** Paths of calls whose result depends on their arguments alone. */
  pure?: RegExp;
  /** Calls that give nothing, or zero, when they are given nothing: `Object.keys`, `len`, or with its dot a method. */
  keepsEmpty?: RegExp;
  /** Methods that call their argument for each element of a list. */
  iterates?: RegExp;
  /** The member that runs when an object is called in place of a function. */
  callsThrough?: string;
  /** In a compiled language only a boolean can be asserted, and a method may be declared apart from its type. */
  compiled?: boolean;
  /** Whether a name that nothing declares or imports may be production code, as it is in the test's own Go package. */
  implicitImports?: boolean;
  /** The root that stands for what the runner passes to a test, by position. */
  parameter?(test: TestDeclaration, position: number): string;
  /** What each row holds for a parameter, where the test's table is written on the test. */
  column?(test: TestDeclaration, parameter: PatternName): IrTerm[] | undefined;
  /** Whether methods take their object as a first parameter, and tests take fixtures by name. */
  explicitSelf?: boolean;
  /** Test files whose names are in scope without an import, or that hold fixtures. */
  neighbours?(path: string, files: RepoFiles, name: string): readonly string[];
  /** Files that hold only test code, though their path does not say so. */
  supportFiles?: RegExp;
  /** Names of the calls or methods that run around each test. */
  hooks?: { before: RegExp; after: RegExp };
  /** `source` gives the text of the production file that the member comes from. */
  isPrivate?(name: string, source: () => string): boolean;
  /** Whether the test runs against the whole started application, with its wiring and its database. */
  startsApplication?(test: TestDeclaration): boolean;
  /** Why the test may be checked by something other than its statements, such as the compiler. */
  checkedElsewhere?(test: TestDeclaration): string | undefined;
}

/** Only ever used for what cannot be seen. */
export function looksLikeCheck(name: string): boolean {
  return /^_*(assert|expect|verify|check|should|must|ensure|validate|require[A-Z_]|compare|test)/i.test(name);
}
