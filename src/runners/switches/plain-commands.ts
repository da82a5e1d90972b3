// The commands by which a project runs its tests: those of its `test` task, or else those of its CI. It runs nothing.
import path from 'node:path';
import { namesInFolder, readTextOrEmpty } from '../../system/files.ts';
import { commandsOf, unquoted } from '../javascript/shell.ts';
import { foldersUpFrom } from '../programs.ts';
import type { SuitePlace } from '../runner.ts';
import { onDisk } from '../tree.ts';

const TASK_FILES = ['GNUmakefile', 'Makefile', 'makefile', 'justfile', 'Justfile', '.justfile'];
const TASKFILES = ['Taskfile.yml', 'Taskfile.yaml'];
const CARGO_CONFIGS = ['.cargo/config.toml', '.cargo/config'];
const CI_FILES = ['.gitlab-ci.yml', '.circleci/config.yml', '.travis.yml', 'azure-pipelines.yml'];
const WORKFLOWS = '.github/workflows';
const VARIABLE = /\$[({](\w+)[)}]|\{\{ *\.?(\w+) *\}\}/g;
const MOST_EXPANSIONS = 5;

/** Each as its words, after any variables that its file exports. `isTestRun` gets the words joined by spaces. */
export function plainCommands({ tree, cwd }: SuitePlace, isTestRun: RegExp): { commands: string[][]; isCi: boolean } {
  const read = (folder: string, name: string): string =>
    readTextOrEmpty(onDisk(tree, path.join(folder, name)))
      .replace(/\r/g, '')
      .replace(/\\\n/g, ' ');
  const runsIn = (lines: string[]): string[][] =>
    lines
      .flatMap((line) => commandsOf(line.replace(/^\s*[-@+]*\s*(\w+: +)?/, '').replace(/^(["'])(.*)\1$/, '$2')))
      .map((words) => words.map(unquoted))
      .filter((words) => words[0] !== 'echo' && isTestRun.test(words.join(' ')));
  for (const folder of foldersUpFrom(cwd, tree.root)) {
    const runs = runsIn([
      ...TASK_FILES.flatMap((name) => recipeIn(read(folder, name))),
      ...TASKFILES.flatMap((name) => taskIn(read(folder, name))),
      ...CARGO_CONFIGS.flatMap((name) => aliasIn(read(folder, name))),
    ]);
    if (runs.length > 0) return { commands: runs, isCi: false };
  }
  const names = namesInFolder(onDisk(tree, path.join(tree.root, WORKFLOWS)));
  const files = [...CI_FILES, ...names.map((name) => `${WORKFLOWS}/${name}`)];
  const lines = files.flatMap((name) => read(tree.root, name).split('\n'));
  return { commands: runsIn(lines.filter((line) => !/^[\s-]*name:/.test(line))), isCi: true };
}

/** What only some of the commands switch on is no part of a plain run. */
export function inAll([first = [], ...rest]: string[][]): string[] {
  return first.filter((name) => rest.every((names) => names.includes(name)));
}

/** The values of a flag such as `--features`, split at commas and spaces. */
export function valuesOf(words: string[], flag: RegExp): string[] {
  return words.flatMap((word, at) => {
    const [, name = '', value = words[at + 1]] = /^([^=]*)(?:=(.*))?$/s.exec(word) ?? [];
    return flag.test(name) ? (value?.match(/[^\s,]+/g) ?? []) : [];
  });
}

/** The lines of make's or just's `test`, and of what that depends on. */
function recipeIn(text: string): string[] {
  const variables = new Map<string, string>();
  for (const [, name = '', sign, value = ''] of text.matchAll(/^(?:export +)?(\w+)[ \t]*([:?+]*)=[ \t]*([^#\n]*)/gm)) {
    const own = value.trim().replace(/^"([^"]*)"$/, '$1');
    if (sign === '+') variables.set(name, `${variables.get(name) ?? ''} ${own}`);
    else if (sign !== '?' || !variables.has(name)) variables.set(name, own);
  }
  const rules = [...text.matchAll(/^@?([\w.-]+)[^:=\n]*:(?!:?=)([^#\n]*).*((?:\n(?:[ \t#].*)?$)*)/gm)];
  const wanted = new Set(['test']);
  const lines: string[] = [];
  for (const target of wanted) {
    for (const [, , needed = '', body = ''] of rules.filter(([, name]) => name === target)) {
      for (const name of needed.match(/[\w.-]+/g) ?? []) wanted.add(name);
      lines.push(...body.split('\n'));
    }
  }
  const exported = /^export +GOFLAGS\b/m.test(text) ? 'GOFLAGS="$(GOFLAGS)" ' : '';
  return lines.map((line) => expanded(line.replace(/^\s*[-@+]*/, exported), variables));
}

function taskIn(text: string): string[] {
  const body = /^( +)test:.*((?:\n(?:\1 .*)?$)*)/m.exec(text)?.[2] ?? '';
  const variables = [...text.matchAll(/^ +([A-Z_]+): +["']?([^"'\n]*)/gm)];
  return expanded(body, new Map(variables.map(([, name = '', value = '']) => [name, value]))).split('\n');
}

/** An alias cannot replace `cargo test`, so projects put their flags in `cargo t`. */
function aliasIn(text: string): string[] {
  const value = /^(?:alias\.)?t *= *(\[[^\]]*\]|.*)/m.exec(text)?.[1];
  return value ? [`cargo ${value.replace(/["'],?|[[\]\n]/g, ' ')}`] : [];
}

function expanded(text: string, variables: Map<string, string>, depth = 0): string {
  return text.replace(VARIABLE, (_, make?: string, other?: string) =>
    depth < MOST_EXPANSIONS ? expanded(variables.get(make ?? other ?? '') ?? '', variables, depth + 1) : '',
  );
}
