// What heal and the executor say to each other. Paths are relative to the root.
import type { Case, Outcome } from '../../../model/cases.ts';
import type { Outside } from '../../../model/outside.ts';
import type { Callee, Value } from '../../../model/values.ts';

export interface CompiledModule {
  /** CommonJS, whatever the source was. */
  code: string;
  /** Whether the source was an ES module. */
  isModule: boolean;
  /** The project's own files, by the specifier that names them. */
  imports: Record<string, string>;
}

export interface InitMessage {
  root: string;
  target: string;
  modules: Record<string, CompiledModule>;
  /** The modules whose exports the search may call. */
  surfaces: string[];
  /** Members that only their declaration marks as private. */
  privateNames: string[];
  outside: Outside;
}

/** `refused` is a file outside the repository that the target's file wanted. */
export type InitReply = { entries: Callee[]; patterns: string[] } | { error: string; refused?: string };

export interface Request {
  cases: Case[];
  /** Another text of the target's file. Its code is sent once to each process. */
  variant?: { id: number; code?: string };
  /** Without loading the file afresh between the cases. */
  together?: boolean;
}

/** Its `lines` are the numbers of probes. The members of a type come with the first reply that names it. */
export type Reply = Outcome & { members?: Record<string, Callee[]> };

/** The result of a method that returns its receiver. */
export const ITSELF: Value = { kind: 'code', text: 'this', of: 'receiver' };

/** The message of the errors that the search's own callbacks throw. */
export const CALLBACK_FAILURE = 'failed';

/** The global through which instrumented code reports. */
export const PROBES = '__heal';

/** Stands in the text of every function and class, so that a value leads back to its declaration. */
export const markerOf = (module: number, start: number): string => `/*heal:${module}:${start}*/`;
export const MARKERS = /\/\*heal:(\d+):(\d+)\*\//g;

/** Each condition has three branches, numbered from its site times three. */
export const WAYS = { true: 0, false: 1, boundary: 2 };

/** The methods that look for something in a text, with the pattern for an argument that is itself a text. */
export const SEARCHES: Record<string, string> = {
  ...Object.fromEntries(['test', 'exec', 'match', 'matchAll', 'search'].map((method) => [method, '{}'])),
  ...Object.fromEntries(['split', 'includes', 'indexOf'].map((method) => [method, '{}.+'])),
  startsWith: '^{}.*',
  endsWith: '{}$',
};
