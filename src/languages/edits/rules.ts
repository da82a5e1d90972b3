import type { Assertion } from './checks.ts';
import type { Kind, Term } from './term.ts';

/** A node's type, such as `call`, or its place in its parent, such as `call.function`. The place wins. */
type NodeKey = string;

/** How a language's syntax tree reads as terms. */
export interface TermKinds {
  kinds: Partial<Record<Kind, readonly NodeKey[]>>;
  /** Where names are declared. Default values, keys and properties in such a place declare nothing. */
  patterns: NodeKey[];
  /** For the nodes whose kind depends on what they hold. */
  refine?(term: Term): Kind | undefined;
}

/** One name that an import statement brings in. */
export interface ImportedName {
  source: string;
  /** Its name in that module; `*` for all of them, and empty for the module itself. */
  name: string;
  /** What this file calls it. Undefined when the import binds no name that can be seen. */
  local: string | undefined;
  /** Whether it can change what other code does: it is run for its effects, or overrides unknown names. */
  reaches: boolean;
  /** The part of the statement to delete when the name is no longer used. */
  term: Term;
}

/** Code that runs once for each row of a table, and the names that it gives to a row's cells. */
export interface Iteration {
  table: Term;
  columns: string[];
  /** The node type of a row that has its type's name before its cells. */
  namedRow?: string;
  /** What stands between the cells, where a row is one string. */
  separator?: RegExp | undefined;
}

export interface TableRow {
  term: Term;
  /** What the runner calls it, if its text shows that. */
  name: string | undefined;
}

export interface NamedTable extends Iteration {
  rows: TableRow[];
  loop: Term;
  /** What the loop calls a row, and the column that names it. */
  variable: string;
  title: string;
}

/** What heal needs of a language to tell what an edit did to a test file. */
export interface EditRules {
  vocabulary: TermKinds;
  lineComment: string;
  /** Undefined unless the term is an import statement. */
  importsOf(term: Term): ImportedName[] | undefined;
  /** Names that a term uses without writing them as names, such as the fixtures that a test asks for. */
  impliedNames?(term: Term): string[];
  /** The type that a declaration adds methods to. */
  extendedType?(term: Term): string | undefined;
  /** `valueOf` follows a name to the value that it was given. */
  iterationOf(term: Term, valueOf: (term: Term) => Term): Iteration | undefined;
  /** Only where the runner reports each row as a test of its own. */
  tableOf?(test: Term): NamedTable | undefined;
  /** The assertions that the term itself makes. */
  checksOf(term: Term): Assertion[];
  /** Whether the term is a construct that catches a failed assertion in its body. */
  swallows(term: Term): boolean;
  /** Whether the term is a function whose body does not run when a runner calls it. */
  defers?(term: Term): boolean;
  /** Whether a literal only names a module or a mode. `call` is the one that it is given to. */
  addressesLoader?(literal: Term, call: Term | undefined): boolean;
  /** What stays of the path in a hoisted mock when its module moves. */
  mockedModule?(spelling: string): string;
  /** Node types that `break` leaves, loops aside. */
  switches?: readonly string[];
  /** Node types of the cases that stand directly in a switch. */
  cases?: readonly string[];

  // Matched against the text of a statement in a file or suite, with its decorators or attributes.
  /** Set-up and tear-down that the runner applies to the tests around it. */
  hook: RegExp;
  /** Those hooks that also reach other files. */
  globalHook?: RegExp;
  /** A statement that fails the test. */
  fails: RegExp;
  /** A `return` that hands an error to the runner. */
  passesError?: RegExp;
  /** An assignment that only exports. */
  assignsExport?: RegExp;
  /** A statement that declares nothing and does nothing. */
  inert: RegExp;
  /** A helper that other files may use. */
  exported?: RegExp;
  /** A module of tests in a source file. */
  testModule?: RegExp;
  /** A comment that instructs the compiler or runner for the whole file. */
  directive?: RegExp;
  /** Those directives that can keep the file from being compiled. */
  buildConstraint?: RegExp;

  // Matched against the dotted path of a call or property, the `key:` of an option, or a marker's text.
  /** Keeps a test from running or from failing. */
  skip: RegExp;
  /** Keeps the other tests from running. */
  focus?: RegExp;
  /** Replaces a function, module, clock or variable with a stand-in. */
  mock?: RegExp;
  /** Those mocks that hold for the whole file, wherever they stand. */
  hoistedMock?: RegExp;
  endsProcess: RegExp;
  /** Changes its first argument. */
  merges?: RegExp;

  /** Whether a test replaces an earlier one of its name. */
  redefinesTests?: boolean;
  /** Whether every runner loads all test files into one process. */
  sharesProcess: boolean;
}
