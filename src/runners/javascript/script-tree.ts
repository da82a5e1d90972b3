// A package's script, with the scripts that it calls: by a package manager, in quotes, or in a shell file.
import path from 'node:path';
import { readTextIfPresent, statIfPresent } from '../../system/files.ts';
import { programName, readLead } from './lead.ts';
import { manifestIn } from './manifest.ts';
import { ASSIGNMENT, type Command, commandsIn, unquoted } from './shell.ts';

const CALLS_SCRIPTS = /^(npm|pnpm|yarn|bun|run-s|run-p|npm-run-all2?|nr|concurrently)$/;
const FOR_OTHER_PACKAGES =
  /^(-r|--recursive|-F|--filter.*|-w|-ws|--workspaces?(=.*)?|workspaces?|-C|--dir|--prefix|--cwd)$/;
/** A runner's name among their arguments is a folder, a setting or a text. */
const NO_WRAPPER =
  /^(echo|printf|rm|rimraf|del(-cli)?|shx|mkdirp?|cp|mv|cat|ls|cd|git|grep|which|test|\[+|export|eslint|oxlint|biome|prettier|standard|xo|tsc|vue-tsc|tslint|jshint|knip|depcheck|attw|publint)$/;
export const NAMES_RUNNER =
  /(^|[\s/'"])(vitest|jest|_?mocha|jasmine|ava|tap|react-scripts|react-app-rewired|craco|--test)(\.m?js)?($|[\s'"])/;

export interface PackageScript {
  text: string;
  /** In package.json. */
  name?: string;
  /** The shell file, as it was called. */
  file?: string;
  steps: ScriptStep[];
}

export interface ScriptStep extends Command {
  /** The scripts that it calls. The words before `at` lead up to the call, and `args` are handed on. */
  call?: { at: number; scripts: PackageScript[]; args: string[]; quoted?: boolean } | undefined;
}

interface Scope {
  folder: string;
  scripts: Record<string, string>;
  callers: string[];
}

export function scriptNamed(folder: string, name: string): PackageScript | undefined {
  return named({ folder, scripts: manifestIn(folder).scripts ?? {}, callers: [] }, name)[0];
}

export function isForOtherPackages(words: string[]): boolean {
  const start = words.findIndex((word) => CALLS_SCRIPTS.test(word));
  const own = start === -1 ? [] : words.slice(start + 1, endOfOwn(words, start));
  return own.some((word) => FOR_OTHER_PACKAGES.test(word)) || words.some((word) => /^(turbo|lerna|nx)$/.test(word));
}

/** Whether the words could be wrappers at all. */
export function mayWrap(words: string[]): boolean {
  return words.every(
    (word, at) =>
      !NO_WRAPPER.test(programName(word)) ||
      readLead(words.slice(0, at)).unknown ||
      (words[at - 1]?.startsWith('-') && words[at - 1] !== '--'),
  );
}

function endOfOwn(words: string[], start: number): number {
  return words.includes('--', start) ? words.indexOf('--', start) : words.length;
}

function named(scope: Scope, name: string): PackageScript[] {
  const text = scope.scripts[name];
  return typeof text === 'string' ? read(scope, text).map((script) => ({ ...script, name })) : [];
}

function read(scope: Scope, text: string): PackageScript[] {
  if (scope.callers.includes(text)) return [];
  const inner = { ...scope, callers: [...scope.callers, text] };
  const steps = commandsIn(text).map((command): ScriptStep => {
    const { words } = command;
    const call = scriptCallIn(inner, words) ?? fileCallIn(inner, words) ?? quotedCallIn(inner, words);
    if (words[0] === 'cd' && /^[\w./-]+$/.test(words[1] ?? '')) moveTo(inner, words[1] ?? '');
    return { ...command, call: call?.scripts.length && mayWrap(words.slice(0, call.at)) ? call : undefined };
  });
  return [{ text, steps }];
}

/** Another package's scripts belong to its own suite. */
function moveTo(scope: Scope, folder: string): void {
  scope.folder = path.resolve(scope.folder, folder);
  if (folder !== '.' && statIfPresent(path.join(scope.folder, 'package.json'))) scope.scripts = {};
}

function scriptCallIn(scope: Scope, words: string[]): ScriptStep['call'] {
  const at = words.findLastIndex(
    (word, index) =>
      CALLS_SCRIPTS.test(word) || (word === 'node' && words.slice(index).some((flag) => /^--run(=|$)/.test(flag))),
  );
  if (at === -1 || isForOtherPackages(words)) return undefined;
  const end = endOfOwn(words, at);
  const own = words.slice(at + 1, end).map((word) => unquoted(word).replace(/^(--run=|(npm|pnpm|yarn):)/, ''));
  const isSingle = /^(npm|pnpm|yarn|bun|nr|node)$/.test(words[at] ?? '');
  const first = own.findIndex((word) => !/^(-.*|run|run-script)$/.test(word));
  const names = isSingle ? own.slice(first, first + 1) : own;
  const scripts = names.flatMap((word) => {
    const found = scriptsMatching(scope.scripts, word === 't' ? 'test' : word).flatMap((name) => named(scope, name));
    return found.length === 0 && words[at] === 'concurrently' ? read(scope, word) : found;
  });
  // All but npm hand on the words after the script's name without a `--`.
  const direct = /^(pnpm|yarn|bun|nr)$/.test(words[at] ?? '') ? words.slice(at + first + 2, end) : [];
  return scripts.length > 0 ? { at, scripts, args: [...direct, ...words.slice(end + 1)] } : undefined;
}

/** `run-s test:*` calls several. */
function scriptsMatching(scripts: Record<string, string>, word: string): string[] {
  const start = /^(.+?)\*+$/.exec(word)?.[1];
  return Object.keys(scripts).filter((name) => (start ? name.startsWith(start) : name === word));
}

/** A shell file that is handed the runner is a wrapper, and is run as it is. */
function fileCallIn(scope: Scope, words: string[]): ScriptStep['call'] {
  if (/^(\.|source)$/.test(words[0] ?? '') || words.some((word) => NAMES_RUNNER.test(word))) return undefined;
  for (const [index, word] of words.entries()) {
    const file = unquoted(word);
    const text = /\/|\.sh$/.test(file) && !ASSIGNMENT.test(word) ? ownFile(scope.folder, file) : undefined;
    if (text === undefined || !(file.endsWith('.sh') || /^#!.*\b(ba)?sh\b/.test(text))) continue;
    const at = /^(ba)?sh$/.test(words[index - 1] ?? '') ? index - 1 : index;
    return { at, scripts: read(scope, text).map((script) => ({ ...script, file })), args: words.slice(index + 1) };
  }
  return undefined;
}

export function ownFile(folder: string, file: string): string | undefined {
  const place = path.resolve(folder, file);
  return !file.includes('node_modules') && statIfPresent(place)?.isFile() ? readTextIfPresent(place) : undefined;
}

/** As in `cross-env-shell A=1 "jest --ci"` or `firebase emulators:exec 'npm run unit'`. */
function quotedCallIn(scope: Scope, words: string[]): ScriptStep['call'] {
  const at = words.findIndex((word) => (/^["']/.test(word) && !/^["']\w+=\S*$/.test(word)) || NAMES_RUNNER.test(word));
  const word = words[at] ?? '';
  if (at < 1 || !/^["']/.test(word)) return undefined;
  return { at, scripts: read(scope, unquoted(word)), args: [], quoted: true };
}
