// The project's own `go`, confined as its tests are.
import fs from 'node:fs';
import path from 'node:path';
import type { CallPlace } from '../../../../generators/generator.ts';
import { tagFlags } from '../../../../runners/go/tags.ts';
import type { ToolPlace } from '../../../../runners/runner.ts';
import { asMounted, launcherFor } from '../../../../runners/tree.ts';
import { packagePath } from '../../../../system/paths.ts';
import type { ProcessResult } from '../../../../system/process.ts';
import { CannotTest } from '../../../model/subject.ts';

/** As `go list` gives it. */
export interface GoPackage {
  ImportPath: string;
  Name: string;
  Dir: string;
  Export?: string;
  GoFiles?: string[];
  CgoFiles?: string[];
  TestGoFiles?: string[];
  XTestGoFiles?: string[];
  Module?: { Path: string; Dir: string; GoVersion?: string };
}

const FIELDS = 'ImportPath,Name,Dir,Export,GoFiles,CgoFiles,TestGoFiles,XTestGoFiles,Module';
const BUILD_MS = 600_000;
const OUTPUT_LIMIT = 2 ** 26;

/** heal's own Go has generics, whatever the module's version. */
export const LANGUAGE_FLAG = '-lang=go1.18';

export function sourcesOf(program: 'inspector' | 'executor'): string[] {
  const folder = packagePath('dist', 'go', program);
  return fs.readdirSync(folder).map((name) => path.join(folder, name));
}

export class Toolchain implements ToolPlace {
  readonly tree: ToolPlace['tree'];
  readonly suite: ToolPlace['suite'];
  readonly cwd: string;
  /** A private folder that confined programs can reach. */
  readonly folder: string;
  private readonly launch: ReturnType<typeof launcherFor>;
  private files = 0;

  constructor({ tree, suite }: CallPlace, folder: string) {
    this.tree = asMounted(tree);
    this.suite = suite;
    this.cwd = path.join(this.tree.root, suite.folder);
    this.folder = folder;
    this.launch = launcherFor(tree, 'test');
  }

  exec = (program: string, args: readonly string[]): Promise<ProcessResult> =>
    this.launch(program, args, { cwd: this.cwd, timeoutMs: BUILD_MS, outputLimit: OUTPUT_LIMIT });

  /** `texts` stand in for the files of those names. An empty one takes its file away. */
  async go([command = '', ...args]: string[], texts: Map<string, string>): Promise<ProcessResult> {
    const Replace = Object.fromEntries([...texts].map(([file, text]) => [file, text && this.save(text)]));
    const overlay = this.save(JSON.stringify({ Replace }));
    return this.exec('go', [command, ...(await tagFlags(this)), `-overlay=${overlay}`, ...args]);
  }

  /** The file's package comes last, after all that it depends on. */
  async packagesFor(file: string, text: string): Promise<GoPackage[]> {
    const args = ['list', '-export', '-deps', `-json=${FIELDS}`, path.dirname(file)];
    const { stdout } = succeeded(await this.go(args, new Map([[file, text]])), 'its package does not build');
    return JSON.parse(`[${stdout.replaceAll('\n}\n{', '\n},{')}]`) as GoPackage[];
  }

  /** From 1.23 the linker has to be told that the executor may reach into the standard library. */
  async linkerFlags(): Promise<string> {
    const { stdout } = await this.exec('go', ['env', 'GOVERSION']);
    return Number(/go1\.(\d+)/.exec(stdout)?.[1]) < 23 ? '-s -w' : '-s -w -checklinkname=0';
  }

  async inspector(command: 'inspect' | 'format', input: string): Promise<string> {
    const program = path.join(this.folder, 'inspector');
    const failure = 'its package cannot be inspected';
    if (!fs.existsSync(program)) {
      const args = ['build', '-buildvcs=false', `-gcflags=${LANGUAGE_FLAG}`, '-o', program, ...sourcesOf('inspector')];
      succeeded(await this.exec('go', args), failure);
    }
    const file = this.save(input);
    succeeded(await this.exec(program, [command, file]), failure);
    return fs.readFileSync(file, 'utf8');
  }

  private save(text: string): string {
    const file = path.join(this.folder, `${this.files++}.go`);
    fs.writeFileSync(file, text);
    return file;
  }
}

export function succeeded(result: ProcessResult, failure: string): ProcessResult {
  if (result.exitCode === 0) return result;
  const cause = result.stderr.split('\n').find((line) => !/^(#|go: downloading|$)/.test(line)) ?? 'time ran out';
  throw new CannotTest(`${failure} (${cause.replace(/^\S*\/(?=[^/\s]+:)/, '')})`);
}
