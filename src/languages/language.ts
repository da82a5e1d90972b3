import type { AssertionRules } from './assertions/dialect.ts';
import type { AuthoringRules } from './authoring/rules.ts';
import type { ConditionRules } from './conditions/rules.ts';
import type { EditRules } from './edits/rules.ts';
import type { IoCatalogue } from './io/catalogue.ts';
import type { MutationRules } from './mutations/rules.ts';
import type { RepoFiles } from './pairing/repo-files.ts';
import type { MarkRules, ReadDeclarations } from './product/rules.ts';
import type { Syntax } from './syntax/syntax.ts';
import type { TraitRules } from './traits/rules.ts';

/** Patterns for a file's name. A source folder is `src`, `lib`, `app`, `pkg` and the like. */
export interface PathConventions {
  test: RegExp;
  /** Test code that declares no tests, such as `conftest.py`. */
  testSupport?: RegExp;
  testOutsideSources?: RegExp;
  /** Matches the path of code that the build ships, whatever it is called. */
  shipped?: RegExp;
  /** Whether runners go by a file's name alone, so that any other file in a test folder is a helper. */
  collectedByName?: boolean;
  /** Whether a folder called `spec` holds tests. */
  specFolders?: boolean;
  /** Whether a folder called `doc` is a module like any other, and no site's or manual's code. */
  docModules?: boolean;
  generated?: RegExp;
  /** Code that is not the product: type declarations, tool configuration, benchmarks. */
  other?: RegExp;
  otherOutsideSources?: RegExp;
  /** Matches the path of code that belongs to the build, when it is outside every source folder. */
  toolPath?: RegExp;
  /** Matches the path of a folder that holds build output, when it is outside every source folder. */
  outputFolder?: RegExp;
}

export interface TestNaming {
  /** What a test adds to the name of its source. It is matched against a name with no extension. */
  affix: RegExp;
  /** Names that stand for their folder, such as `index`. */
  folderModules: readonly string[];
  /** The files that mark the root of a package. */
  manifests: readonly string[];
  /** Whether a test has to lie beside its source. */
  besideOnly?: boolean;
  /** Whether the toolchain looks for new tests in one place only, whatever the project's habits are. */
  fixedPlace?: boolean;
  /** Set where tests may stand in the source itself. It matches the sources that no other file's tests can reach. */
  onlyInline?: RegExp;
  /** The conventional place of a source's test. Both paths are relative to the package. */
  defaultTestFile(source: string): string;
}

/** The files that reach a project's tests without being imported. The patterns are for whole paths. */
export interface ProjectFiles {
  /** What a runner reads by itself. */
  runnerConfiguration: RegExp;
  /** What names the project's dependencies or their versions. */
  dependencies: RegExp;
  /** Names of files that are loaded with every file in their folder or below it. */
  loadedWith?: readonly string[];
  /** The name of the file that makes a folder a package. */
  packageFile?: string;
  /** Whether the files of a folder see each other's names with no import. */
  sharesFolder?: boolean;
  /** Names of the functions that a suite runs around its tests, where no trace of a run can show them. */
  setUpFunctions?: RegExp;
  /** The programs that a test can start without naming their files, and a word that it then holds. */
  programs?: { files: RegExp; startedBy: RegExp };
  /** Tests that only a type checker reads. */
  typeTests?: RegExp;
  /** What running tests leaves behind, in gitignore syntax. */
  leftovers?: readonly string[];
  /** Large folders that their tools check against the sources. */
  caches?: RegExp;
  /** The dependencies that every clone installs for itself. */
  installed?: RegExp;
  /** The name of the file that says which folder a module path in a coverage report stands for. */
  moduleRoot?: string;
  isolation?: IsolationRules;
}

/** When one test file cannot reach another. */
export interface IsolationRules {
  /** Each gives a test file a process or a sandbox of its own, unless its settings say otherwise. */
  runners: readonly string[];
  settings: RegExp;
  /** Whether the text of a settings file, or an argument, may say so. */
  sharesState: (text: string) => boolean;
  /** The relative paths that a file's text names, without their extensions. */
  pathsIn(text: string): string[];
}

/** The tracked files that an import names: none for a dependency, several for a Go package. */
export type ResolveImport = (importer: string, specifier: string) => string[];

/** A language with a grammar. The commit hook loads these objects, so all that reads syntax is behind a loader. */
export interface Language {
  id: string;
  /** The name that users see for each extension. */
  extensions: Readonly<Record<string, string>>;
  /** Its code stands among markup, which runs too, and which only some coverage tools can measure. */
  hasMarkup?: boolean;
  paths: PathConventions;
  naming: TestNaming;
  project: ProjectFiles;
  /** Matches the text of a source file that may hold tests, so that the others need not be parsed. */
  inlineTests?: RegExp;
  /** The methods that run when their class is called by its own name. */
  constructors?: readonly string[];
  createResolver(files: RepoFiles): ResolveImport;
  /** Reads what the product is from the manifests with these `names`, and from no other `files` than these. */
  declarations?: { names: readonly string[]; files: RegExp; reader(): Promise<ReadDeclarations> };
  marks?(): Promise<MarkRules>;
  syntax(): Promise<Syntax>;
  assertions(): Promise<AssertionRules>;
  mutations(): Promise<MutationRules>;
  conditions?(): Promise<ConditionRules>;
  traits(): Promise<TraitRules>;
  authoring(): Promise<AuthoringRules>;
  io(): Promise<IoCatalogue>;
  edits(): Promise<EditRules>;
}
