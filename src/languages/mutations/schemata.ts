// Mutant schemata: a file is built once with all its mutants, each behind a switch that is read at run time.
import type { TextRange } from '../edits/term.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import type { Wrap } from './wraps.ts';

/** A mutant's number is its site's times this, plus its place at the site. */
export const PER_SITE = 4096;
/** The choice that runs no mutant, and logs each site that a test comes to. */
export const RECORDING = -1;
/** What a loop asks the switch for on each turn, since a mutant before it may keep it from ending. */
export const TURN = 1;
/** In place of a test's name: the file was being loaded, or a fixture that tests share was being made. */
export const [AT_LOAD, IN_FIXTURE] = ['<load>', '<fixture>'];
/** Before the end of a test file's path, where a stack gives no more than that, and the method that the runner called. */
export const ON_STACK = '<stack>';
/** A runtime looks at the clock once in so many turns of a mutant. */
export const TURNS_PER_LOOK = 20_000;

/** The two files through which heal and the instrumented code talk. Both paths are absolute. */
export interface Switchboard {
  /**
   * A mutant's number, 0 or `RECORDING`; a space; and the milliseconds for which the mutant may go round. After
   * another space may come a file's absolute path and, from the next line, code to run in it if it is loaded already.
   */
  choice: string;
  /**
   * Lines with tabs between their fields. While recording: a site, a test file or folder, and a test's name, where
   * those are known. Otherwise the mutant's number when it first runs, and `endless` when it is stopped.
   */
  log: string;
}

export interface Alternative {
  number: number;
  /** The site's code with this mutant. */
  copy: string;
}

/** Code that can stand several times, behind a switch. */
export interface Site extends TextRange {
  around(alternatives: Alternative[]): Pick<Wrap, 'before' | 'after'>;
}

export interface SchemataRules {
  isAvailable: boolean;
  /** The smallest around a node. */
  siteOf(node: SyntaxNode, path: string): Site | undefined;
  /** Puts the statement that `MutationRules.skip` gave for this body behind a switch. */
  guard(body: SyntaxNode, alternative: Alternative, path: string): string | undefined;
  /** The code that reads the switch, and that tells it of each turn of a loop. */
  runtime(root: SyntaxNode, board: Switchboard, path: string): Wrap[];
  /** A test may check what an earlier test of its file did. */
  testsShareState?: boolean;
  /** Each run compiles the files again, so a switched file costs time even when none of its mutants is on. */
  compilesEachRun?: boolean;
  /** The tests may run an installed copy, or the code may run where it has no files, such as a browser. So it logs site 0 with its path as it loads. */
  announcesLoad?: boolean;
}
