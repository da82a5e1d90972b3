// What heal says to the inspector and the executor, and hears from them. A type goes by its source, in which `«path»` stands for a package.
import type { Outcome } from '../../model/cases.ts';

export interface InspectionRequest {
  importPath: string;
  /** The target's file, and the text to take for it. */
  target: string;
  text: string;
  others: string[];
  /** The compiler's export data, by import path. */
  exports: Record<string, string>;
  /** The repository's own packages among those that it depends on. */
  local: string[];
}

export interface Inspection {
  /** The names in the package's scope. */
  declared: string[];
  /** Names by import path. */
  packages: Record<string, string>;
  types: Record<string, GoType>;
  functions: GoFunction[];
  /** Variables that hold an error. */
  sentinels: string[];
  globals: GoGlobal[];
  /** The package-level variables that a call may change. */
  state: string[];
  /** Where the operators stand of the comparisons that a probe can do in the code's place. */
  plain: number[];
  /** The types into which the code decodes JSON. */
  bodies: { line: number; type: string }[];
}

export interface GoType {
  kind: 'basic' | 'pointer' | 'slice' | 'array' | 'map' | 'func' | 'struct' | 'interface' | 'other';
  isNamed: boolean;
  /** A test in the package cannot write its name. */
  isHidden: boolean;
  basic?: string;
  key?: string;
  elem?: string;
  length?: number;
  /** Only those that the test can use. */
  fields?: GoVariable[];
  constants?: { name: string; value: string }[];
  signature?: GoSignature;
  methods?: { name: string; signature: GoSignature }[];
}

export interface GoVariable {
  name: string;
  type: string;
  tag?: string;
}

export interface GoSignature {
  params: GoVariable[];
  results: string[];
  isVariadic: boolean;
}

export interface GoFunction {
  name: string;
  /** Its named type, with no star. */
  receiver?: string;
  receiverName?: string;
  constructs?: string;
  /** Only in the target's file. */
  line?: number;
  signature: GoSignature;
}

/** A pointer that the program sets as it starts, and a call that gives its default. */
export interface GoGlobal {
  name: string;
  value: string;
}

/** A value that fits its type. The executor builds it, and a test spells it out. */
export interface Term {
  kind:
    | ('zero' | 'bool' | 'int' | 'float' | 'string' | 'path' | 'list' | 'map' | 'struct')
    | ('sample' | 'made' | 'fake' | 'reader' | 'writer' | 'request' | 'recorder');
  type: string;
  /** The literal, the key of a sample, function or fake, or the index of the parameter that a recorder collects. */
  text?: string;
  names?: string[];
  /** Those of a map are its keys and values in turn. */
  items?: Term[];
  request?: PlannedRequest;
}

export type Pair = [name: string, value: string];

/** An empty text is a part that the request lacks. */
export interface PlannedRequest {
  method: string;
  target: string;
  body: string;
  remoteAddr: string;
  user: string;
  password: string;
  headers: Pair[];
  pathValues: Pair[];
  cookies: Pair[];
  isCanceled: boolean;
}

export interface PlannedCall {
  /** Empty for the function that the call `on` returned. */
  callee: string;
  on?: number | undefined;
  args: Term[];
  /** For the handler or middleware that it returns. */
  request?: PlannedRequest | undefined;
}

export interface Plan {
  calls: PlannedCall[];
  variables: Record<string, string | null>;
  hasFolder: boolean;
  files: Record<string, string>;
}

export interface GoOutcome extends Outcome {
  steps: (Outcome['steps'][number] & { isNil?: boolean })[];
  /** Those that had to be set. */
  globals?: string[];
}
