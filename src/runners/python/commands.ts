// How the project itself runs its Python tests: the commands in tox.ini, task files, scripts and CI workflows.
import path from 'node:path';
import { readTextOrEmpty } from '../../system/files.ts';
import { isWithin } from '../../system/paths.ts';
import { ASSIGNMENT, commandsOf, unquoted } from '../javascript/shell.ts';
import { SCRIPT_FILES, type PythonScript, scriptsIn } from './scripts.ts';

export interface TestCommand {
  runner: 'pytest' | 'unittest' | 'django';
  /** The repository paths of the file that has it, and of the folder where it runs. */
  file: string;
  folder: string;
  isOfCi: boolean;
  /** Django's manage.py, from `folder`. */
  script?: string;
  /** The words before and after the runner's name. */
  lead: string[];
  args: string[];
  env: Record<string, string>;
}

/** A package, as a runner is looked for or run in it. */
export interface PythonPackage {
  root: string;
  folder: string;
  repoFiles: readonly string[];
}

const LAUNCHER =
  /^(python[\d.]*|py|coverage3?|uvx?|poetry|pipenv|pdm|hatch|env|time|exec|xvfb-run|dotenv|\{\w*python\}|\$.*)$/;
const RUNNER_WORD = /(^|\/)(pytest|py\.test|unittest|manage\.py|django-admin(\.py)?|django)$/;
const commandsByRepository = new WeakMap<readonly string[], Map<string, TestCommand[]>>();

/** The commands in the files of a package and of the folders above it. Those for the user's own machine come first. */
export function commandsAround({ root, folder, repoFiles }: PythonPackage): TestCommand[] {
  const byFile = commandsByRepository.get(repoFiles) ?? scriptFilesIn(root, repoFiles);
  commandsByRepository.set(repoFiles, byFile);
  return [...byFile].flatMap(([home, commands]) => (isWithin(home.replace(/\0.*/, ''), folder) ? commands : []));
}

/** A runner's commands in the package's folder, from the first file that has one. */
export function ownCommands(place: PythonPackage, runner: TestCommand['runner']): TestCommand[] {
  return firstFileOf(commandsAround(place).filter((each) => each.runner === runner && each.folder === place.folder));
}

export function firstFileOf(commands: TestCommand[]): TestCommand[] {
  return commands.filter(({ file }) => file === commands[0]?.file);
}

function scriptFilesIn(root: string, repoFiles: readonly string[]): Map<string, TestCommand[]> {
  const found = SCRIPT_FILES.flatMap(({ name, isOfCi }) =>
    repoFiles.flatMap((file) => {
      const home = name.exec(file)?.index;
      return home === undefined ? [] : [{ file, home: file.slice(0, home), isOfCi }];
    }),
  );
  return new Map(
    found.map(({ file, home, isOfCi }) => {
      const text = readTextOrEmpty(root, file);
      const scripts = /pytest|py\.test|unittest|manage\.py|django/.test(text) ? scriptsIn(file, text) : [];
      return [`${home}\0${file}`, scripts.flatMap((script) => commandsOfScript(script, { file, isOfCi }, home))];
    }),
  );
}

function commandsOfScript(
  script: PythonScript,
  source: Pick<TestCommand, 'file' | 'isOfCi'>,
  home: string,
): TestCommand[] {
  const env = { ...script.env };
  let folder = within(home, script.folder ?? '');
  return commandsOf(script.text).flatMap((quoted) => {
    const all = quoted.map(unquoted).filter((word, at) => at > 0 || word !== 'export');
    const start = all.findIndex((word) => !ASSIGNMENT.test(word));
    const words = start === -1 ? [] : all.slice(start);
    const assigned = all.slice(0, all.length - words.length).map((word) => word.split(/=(.*)/s, 2));
    const own = Object.fromEntries(assigned) as Record<string, string>;
    if (words.length === 0) Object.assign(env, own);
    if (words[0] === 'cd' && !/[$`]/.test(words[1] ?? '$')) folder = within(folder, words[1] ?? '');
    const call = callIn(words);
    return call ? [{ ...source, ...call, folder, env: { ...env, ...own } }] : [];
  });
}

const within = (folder: string, next: string): string => path.posix.join(folder, next, '.').replace(/^\.$/, '');

function callIn(words: string[]): Pick<TestCommand, 'runner' | 'script' | 'lead' | 'args'> | undefined {
  const at = words.findIndex((word, index) => RUNNER_WORD.test(word) && !/^-(-|[^m])/.test(nameOfFlag(words, index)));
  const [lead, word = '', args] = [words.slice(0, at), words[at], words.slice(at + 1)];
  if (at === -1 || lead.some((each) => /^(install|add|pip3?)$/.test(each))) return undefined;
  if (at > 0 && !LAUNCHER.test(path.posix.basename(lead[0] ?? ''))) return undefined;
  if (/py\.?test$/.test(word)) return { runner: 'pytest', lead, args };
  if (word === 'unittest') return { runner: 'unittest', lead, args };
  const script = word.endsWith('manage.py') ? { script: word } : {};
  return args[0] === 'test' ? { runner: 'django', ...script, lead, args: args.slice(1) } : undefined;
}

/** The flag whose value a word is, as in `--with pytest` or `--source=django`. */
function nameOfFlag(words: string[], at: number): string {
  return (
    [words[at], /^--(with|source|group|extra)$/.exec(words[at - 1] ?? '')?.[0]].find((word) => word?.[0] === '-') ?? ''
  );
}

/** The values of a flag, as `--flag=value`, `--flag value` or `-fvalue`, except those that only a shell could tell. */
export function valuesOf(words: readonly string[], ...flags: string[]): string[] {
  const values = words.flatMap((word, at) => {
    if (flags.includes(word)) return words.slice(at + 1, at + 2).filter((next) => !next.startsWith('-'));
    const flag = flags.find((each) => word.startsWith(each.length === 2 ? each : `${each}=`));
    return flag ? [word.slice(flag.length).replace(/^=/, '')] : [];
  });
  return values.filter(isPlain);
}

/** The words that are neither flags nor the values of the `valued` ones. */
export function operandsOf(words: readonly string[], valued: RegExp): string[] {
  return words.filter((word, at) => isPlain(word) && !word.startsWith('-') && !valued.test(words[at - 1] ?? ''));
}

export const isPlain = (word: string): boolean => word !== '' && !/[$`{}]/.test(word);
