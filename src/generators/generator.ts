import type { Project } from '../config/project.ts';
import type { Snapshot } from '../indexer/snapshot.ts';
import type { Suite, Tree } from '../runners/runner.ts';
import type { Scratch } from '../runners/scratch/scratch.ts';
import type { SecretVariable } from '../runners/secrets/secrets.ts';
import type { Target } from '../targets/target.ts';
import type { Brief } from './brief.ts';

/** Proposes tests by editing files in the scratch copy. The drain looks at the files, and trusts nothing else. */
export interface Generator {
  name: string;
  /** The command line that the user agrees to run, where it is their own. */
  command?: string;
  /** It costs only CPU, so by default every core runs it, and one call gets all the chosen targets of a file. */
  local: boolean;
  /** Whether it answers a brief whose action is `repair`. If not, a new test that does not run is cut out. */
  repairs: boolean;
  /** Whether it keeps to `CallPlace.budgetUsd`. */
  countsCost?: boolean;
  takesModel?: boolean;
  /** Throws a HealError if no call could succeed, and otherwise says what it found. It costs nothing. */
  preflight?(): Promise<string>;
  /** Why it could test none of these sources, by their names alone. The user hears it before any suite runs. */
  declinesAll?(files: string[]): string | undefined;
  /** A quick look at the user's tree, which runs nothing. The reason to leave a target alone, as a sentence. */
  declines?(target: Span, survey: ProjectView): Promise<string | undefined>;
  /** Several calls may be under way at once, each in its own copy. */
  call(brief: Brief, place: CallPlace): Promise<CallResult>;
}

export type Span = Pick<Target, 'file' | 'lines'>;

export interface ProjectView {
  project: Project;
  /** Of the user's tree, with the coverage that the baseline measured. */
  snapshot: Snapshot;
}

export interface CallPlace extends ProjectView {
  /** The package and runner of the target. */
  suite: Suite;
  /** The scratch copy, with the tests that were kept so far. */
  tree: Tree;
  /** The same, for a local generator that runs the project's tests. It still holds the secrets that those need. */
  scratch?: Scratch;
  /** A folder outside the copy, for files that are not part of the proposal. */
  aside: string;
  /** What a program needs in its environment to run the project's code from the copy. */
  environment: NodeJS.ProcessEnv;
  /** The variables that hold secrets. A program gets none of them but its own login. */
  withheld: SecretVariable[];
  /** The most that this call may cost. */
  budgetUsd?: number;
  /** Says how far the call has come. */
  progress(text: string): void;
}

/** Plain data: it is saved for `--resume`. Targets go by `Target.target`. */
export interface CallResult {
  /** How the call went wrong, as a sentence. What it wrote until then is judged all the same. */
  failure?: string;
  /** A failure that every call would meet, such as a bad login. Unless the call wrote something, the drain ends. */
  obstacle?: { code: string; message: string; hint: string };
  /** From a generator that is paid for. Null when the call ended before it could say. */
  usage?: Usage | null;
  /** Its own account, as a sentence. It is shown only when the call changed nothing. */
  remark?: string;
  /** The targets that it found it cannot test. Unless the user named them, the next ones take their place. */
  declined?: { target: string; reason: string }[];
  /** It declined them because their file does not load, so the file's other targets would fare the same. */
  unloadable?: boolean;
  /** Where the code contradicts its own docs or types. They are reported as possible product bugs. */
  suspicions?: Suspicion[];
  /** What it says of its tests. One that is not listed is for the brief's first target. */
  tests?: TestLabel[];
}

export interface Usage {
  /** As the client reckons it. Null from a client that gives no price. */
  usd: number | null;
  input_tokens: number;
  output_tokens: number;
}

export interface Suspicion {
  target: string;
  /** A place in the user's tree: the doc example, or the line that crashes. */
  file: string;
  line: number;
  /** The call that shows it. */
  test: string;
  expected: string;
  actual: string;
}

export interface TestLabel {
  /** As the test declares it, without the suites around it. */
  name: string;
  target: string;
  /** The calls and values that it records, when its expectation is today's behaviour and not a documented one. */
  pins?: string;
  /** The ids of the mutants that it was seen to catch. The proof tries those first, and trusts none. */
  leads?: string[];
}

export interface GeneratorSettings {
  command?: string;
  model?: string;
  /** For one call. */
  timeoutSeconds: number;
}
