import type { Splice } from '../edits/splice.ts';
import type { SyntaxNode } from '../syntax/node.ts';

/** What `heal tests` needs in order to write in a language, beyond the tests themselves. */
export interface AuthoringRules {
  /** Takes a skip marker out. Undefined when it does more than skip, or has a form not known here. */
  unskip(marker: SyntaxNode): Splice | undefined;
  stubs: StubRules;
  /** Left out where a call to a missing function stops the whole package from compiling. */
  placeholders?: PlaceholderRules;
  /** Left out where tests can reach every function. */
  exporting?: {
    /** Matches the failure of a test that uses a function which is not exported. One group holds its name. */
    failure: RegExp;
    /** Matches, globally, the text that does nothing but export. */
    words?: RegExp;
  };
  /** Matches a failure which shows that a module lacks a name, though it loaded. */
  lacksName?: RegExp;
  dialects?: readonly SourceDialect[];
}

/** The patterns are for the only statement of a function. */
export interface StubRules {
  givesUp: RegExp;
  doesNothing: RegExp;
  /** Statements that mark a stub with no comment to say so. `hint` matches each file that has one. */
  marks?: { hint: RegExp; test(statement: string, isMethod: boolean): boolean };
  /** Whether the function is there for subclasses to write. */
  isAbstract?(fn: SyntaxNode): boolean;
}

export interface PlaceholderRules {
  /** What stands before the name of a function or class where it is declared. */
  declaration: RegExp;
  /** A function that only fails, or a class with such a method. `read` takes a path within the file's package. */
  write(
    name: string,
    method: string | undefined,
    home: { file: string; text: string; read(path: string): string | undefined },
  ): string;
}

/** A form of the language that a runner may need a loader for. */
export interface SourceDialect {
  name: string;
  files: RegExp;
  /** The plain language cannot parse it. */
  sample: string;
  /** Matches the error's type and message when it could not be loaded. */
  refusal: RegExp;
}
