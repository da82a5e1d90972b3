import type { Config } from '../config/schema.ts';
import type { FileCoverage } from '../coverage/file-coverage.ts';
import type { ProcessResult } from '../system/process.ts';
import type { Sandbox } from './confinement/sandbox.ts';
import type { Hints, SuiteRun } from './result.ts';
import type { RunEvent } from './run-event.ts';

export type RunnerName = NonNullable<Config['tests']['runner']> | 'playwright';

/** Where tests run: the user's working tree, or a scratch copy of it. */
export interface Tree {
  root: string;
  /** The user's working tree, which has the virtual environments. */
  origin: string;
  /** A scratch copy's private folder, for caches that must stay out of the user's tree. */
  cache?: string;
  /** Starts programs in a scratch copy. */
  sandbox?: Sandbox;
  /** Where the files really are, when `root` is only where programs see them. */
  copy?: string;
}

/** How the project's own script calls its runner. The words are as the script has them, before a shell expands them. */
export interface Invocation {
  /** The script of package.json that leads to the runner, and where in a command's words that stands, or -1. */
  script?: { name: string; finder: (words: string[]) => number };
  /** For `node` itself, when the script starts the runner through it. */
  nodeFlags: string[];
  args: string[];
  /** The package whose `test` command starts the runner, as in `react-scripts test`. */
  wrapper?: string;
}

/** One package and the runner that tests it. */
export interface Suite {
  runner: RunnerName;
  /** A repository path; the root is empty. */
  folder: string;
  invocation: Invocation;
  /** The project names no runner, and heal chose this one. Reports must say so. */
  fallback: boolean;
  /** Whether a repository path is test code, which tells a test's own failed check from an error in production code. */
  isTest: (file: string) => boolean;
  /** Every path of the repository that git does not ignore, for finding the files that a report names. */
  repoFiles: readonly string[];
  /** The variables that tell tests where their services are. */
  env?: NodeJS.ProcessEnv;
  /** Go's build tags and Cargo's features as heal.toml has them, and those `added` for the tests on trial. */
  switches?: { tags?: string[] | undefined; features?: string[] | undefined; added?: string[] };
  custom?: Config['tests']['custom_runner'];
}

export interface RunRequest {
  /** Repository paths of test files. Without them the whole suite runs, as the project's script would run it. */
  files?: readonly string[];
  /** Only the tests with these names, as `TestResult.name` has them, with their subtests and pytest's rows. */
  names?: readonly string[];
  /** Shuffles the tests, where the runner can. */
  shuffleSeed?: number;
  /** Stops at the first failure, where the runner can. */
  bail?: boolean;
  /** The tests' lines are not needed. Finding them is half of what vitest spends on a small file. */
  withoutLines?: boolean;
  /** A host that keeps the tests loaded loads the `files` anew. */
  reloads?: boolean | undefined;
  coverage?: boolean;
  /** With `coverage`, also asks for each test's own lines. */
  perTest?: boolean;
  /** Decides how a run in a scratch copy is confined. The default is `test`. */
  purpose?: 'baseline' | 'test' | 'mutant';
  timeoutMs?: number;
  env?: NodeJS.ProcessEnv;
  /** Called about once a second with the number of tests finished, or 0 where the runner does not tell. */
  onProgress?: (testsFinished: number) => void;
}

/** One run, as a runner sees it. */
export interface Job {
  /** As the runner sees it. Read sources, tests and what the run wrote through `onDisk`. */
  tree: Tree;
  suite: Suite;
  request: RunRequest;
  /** The package's folder in the tree. */
  cwd: string;
  /** The requested files, absolute. */
  files: string[] | undefined;
  /** An empty folder outside the tree, removed after the run. */
  workFolder: string;
  /** Moves the time limit, for work that the caller could not reckon with. */
  extend(ms: number): void;
  /** Runs a program, by default in the package's folder, within what is left of the time limit. */
  exec(program: string, args: readonly string[], env?: NodeJS.ProcessEnv, cwd?: string): Promise<ProcessResult>;
}

export type SuitePlace = Pick<Job, 'tree' | 'suite' | 'cwd'>;

export type ToolPlace = SuitePlace & Pick<Job, 'exec'>;

export interface JobResult extends Pick<SuiteRun, 'unbuilt' | 'coverage' | 'excludes' | 'hints'> {
  /** They end with an `end` event if the runner finished. */
  events: RunEvent[];
  process: ProcessResult;
}

/** Where a runner is looked for. */
export interface PackageFolder {
  root: string;
  /** Absolute. */
  path: string;
  /** As `Suite.repoFiles`. */
  repoFiles?: readonly string[];
}

export interface Runner {
  /** The names of the files that make a folder a package. */
  manifests: readonly string[];
  /** Whether a file of such a name, by its absolute path, is only one of the project's modules. */
  isNamesake?(file: string): boolean;
  /** The paths of the files, sources and tests alike, that it can run. */
  handles: RegExp;
  /** How to give it a loader for one of a language's dialects. Left out where it brings its own. */
  loaderAdvice?: string;
  /** Finds the runner in the package's test script. That outranks what any runner's `isConfigured` says. */
  fromScript?(folder: PackageFolder): Invocation | undefined;
  /** Whether the package's configuration or dependencies point to this runner. */
  isConfigured(folder: PackageFolder): boolean;
  /** What another program needs in order to run the package's code from this tree, and not from the user's. */
  environment?(tree: Tree, folder: string): Promise<NodeJS.ProcessEnv>;
  /** The folders in which the package's imports are looked for, where that takes more than Node's rules to tell. */
  importPath?(tree: Tree, folder: string): Promise<string[]>;
  /** It loads all test files into one process, so a top-level hook in one reaches the others. */
  sharedProcess?: boolean;
  /** Where a new test file must lie for the package's script to run it: `file`, if that will do. */
  placeFor?(suite: Suite, file: string, root: string): string;
  /** It drives a running application, beside the package's own runner, and measures no lines. */
  endToEnd?: {
    /** Matches the name of the file that marks its folder. */
    configFile: RegExp;
    isOwnTest(text: string): boolean;
    /** Matches the failure to start a browser. No repair could mend it, and each would be paid for. */
    noBrowser: RegExp;
    /** Where a new test of this source belongs. */
    testFileFor(root: string, suite: Suite, source: string): string;
  };
  /** What to say when it finds no test in a package that has test files. */
  whenNoTests?: string;
  /** Tests may sit inside source files. */
  inlineTests?: boolean;
  /** It cannot be asked for some tests only. */
  runsEverything?: boolean;
  /** It serves a project that names no runner. This is what the text of a test that it can run looks like. */
  fallbackFor?: RegExp;
  /** Whether it is the fallback in this folder, where another could be. */
  isFallbackIn?(folder: PackageFolder): boolean;
  /** Throws a HealError for a tool that is plainly missing. It runs nothing. */
  checkTools?(place: SuitePlace): void;
  /** What to install, where the `cause` of a broken run is a declared dependency that is missing. It runs nothing. */
  installAdvice?(place: SuitePlace, cause: string): string | undefined;
  /** Throws for the missing tools that have to be started to tell. It runs no test. */
  probeTools?(place: ToolPlace): Promise<unknown>;
  /** Its probe starts only the toolchain, and nothing of the project's, so `heal doctor` may use it. */
  isProbeHarmless?: boolean;
  /** The lines of a source file that no test loads, where the runner's own report leaves such a file out. */
  unloaded?(file: string, text: string, hints?: Hints): Promise<FileCoverage | undefined>;
  /** Throws a HealError that names the install command when the runner or its coverage tool is missing. */
  run(job: Job): Promise<JobResult>;
}
