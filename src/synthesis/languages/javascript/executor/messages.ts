// What the JavaScript runtime adds to harness/protocol.ts. Paths are relative to the root.
import type { Outcome } from '../../../model/cases.ts';
import type { Callee, Value } from '../../../model/values.ts';

export interface CompiledModule {
  /** CommonJS, whatever the source was. */
  code: string;
  /** Whether the source was an ES module. */
  isModule: boolean;
  /** The project's own files, by the specifier that names them. */
  imports: Record<string, string>;
}

export interface ScriptInit {
  modules: Record<string, CompiledModule>;
  /** The modules whose exports the search may call, the target's first. */
  surfaces: string[];
  /** Members that only their declaration marks as private. */
  privateNames: string[];
  /** For each statement's probe, its lines. */
  linesOf: number[][];
}

/** The regular expressions that the modules built as they loaded, which no reading of the code shows. */
export interface ScriptLoaded {
  patterns: string[];
}

/** The members of a type come with the first reply that names it. */
export type ScriptOutcome = Outcome & { members?: Record<string, Callee[]> | undefined };

/** The result of a method that returns its receiver. */
export const ITSELF: Value = { kind: 'code', text: 'this', of: 'receiver' };

/** The message of the errors that the search's own callbacks throw. */
export const CALLBACK_FAILURE = 'failed';

/** The global through which instrumented code reports. */
export const PROBES = '__heal';

/** Stands in the text of every function and class, so that a value leads back to its declaration. */
export const markerOf = (module: number, start: number): string => `/*heal:${module}:${start}*/`;
export const MARKERS = /\/\*heal:(\d+):(\d+)\*\//g;

/** The methods that look for something in a text, with the pattern for an argument that is itself a text. */
export const SEARCHES: Record<string, string> = {
  ...Object.fromEntries(['test', 'exec', 'match', 'matchAll', 'search'].map((method) => [method, '{}'])),
  ...Object.fromEntries(['split', 'includes', 'indexOf'].map((method) => [method, '{}.+'])),
  startsWith: '^{}.*',
  endsWith: '{}$',
};
