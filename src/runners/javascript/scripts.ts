// Reads how a package's scripts call a runner, without running them: a test script may also lint, build or publish.
import type { Invocation } from '../runner.ts';
import { manifestIn } from './manifest.ts';

/** A word with its quotes and substitutions, an operator, or a redirection. */
const TOKEN =
  /\d*[<>]+&?\s*\S+|&&|\|\||[;|&()\n]|(?:\$\((?:[^()]|\([^()]*\))*\)|`[^`]*`|"(?:\\.|[^"\\])*"|'[^']*'|\\.|[^\s;|&()<>])+/g;
const OPERATOR = /^(&&|\|\||[;|&()\n])$/;
const REDIRECTION = /^\d*[<>]/;
const ASSIGNMENT = /^[A-Za-z_]\w*=/;
const CALLS_SCRIPTS = /^(npm|pnpm|yarn|bun|run-s|run-p|npm-run-all2?|nr)$/;
const FOR_OTHER_PACKAGES =
  /^(-r|--recursive|-F|--filter.*|-w|-ws|--workspaces?(=.*)?|workspaces?|-C|--dir|--prefix|--cwd)$/;
const TEST_SCRIPTS = ['test', 'test:unit', 'test-unit', 'unit', 'tests'];

/** A script's simple commands, each as its words. */
export function commandsOf(script: string): string[][] {
  const commands: string[][] = [[]];
  for (const token of script.match(TOKEN) ?? []) {
    if (OPERATOR.test(token)) commands.push([]);
    else if (!REDIRECTION.test(token)) commands.at(-1)?.push(token);
  }
  return commands.filter((words) => words.length > 0);
}

export function unquoted(word: string): string {
  return word.replace(
    /"((?:\\.|[^"\\])*)"|'([^']*)'|\\(.)/g,
    (_, double?: string, single?: string, escaped?: string) =>
      double === undefined ? (single ?? escaped ?? '') : double.replace(/\\(["\\$`])/g, '$1'),
  );
}

/** The commands that the test script runs, with the scripts that it calls put in their place. */
function testCommands(folder: string): string[][] {
  const scripts = manifestIn(folder).scripts ?? {};
  const expand = (name: string, callers: string[]): string[][] => {
    const script = scripts[name];
    if (typeof script !== 'string' || callers.includes(name)) return [];
    return commandsOf(script).flatMap((words) => {
      const start = words.findIndex((word) => CALLS_SCRIPTS.test(word));
      if (start === -1) return [words];
      const end = words.includes('--', start) ? words.indexOf('--', start) : words.length;
      const own = words.slice(start + 1, end);
      if (own.some((word) => FOR_OTHER_PACKAGES.test(word))) return [];
      const called = own.flatMap((word) => scriptsMatching(scripts, unquoted(word)));
      const inner = called.flatMap((other) => expand(other, [...callers, name]));
      const env = words.slice(0, start).filter((word) => ASSIGNMENT.test(word));
      return inner.length > 0 ? inner.map((command) => [...env, ...command, ...words.slice(end + 1)]) : [words];
    });
  };
  return TEST_SCRIPTS.flatMap((name) => expand(name, []));
}

/** `run-s test:*` calls several. */
function scriptsMatching(scripts: Record<string, string>, word: string): string[] {
  const start = /^(.+?)\*+$/.exec(word)?.[1];
  return Object.keys(scripts).filter((name) => (start ? name.startsWith(start) : name === word));
}

/** The first call of `program`, behind any wrapper such as cross-env, npx, c8 or `node --flag path/to/program.js`. */
export function findInvocation(folder: string, program: RegExp, required?: string): Invocation | undefined {
  for (const words of testCommands(folder)) {
    const at = words.findIndex((word, index) => program.test(unquoted(word)) && isProgramPosition(words, index));
    if (at === -1 || (required !== undefined && !words.includes(required, at))) continue;
    const before = words.slice(0, at);
    return {
      env: before.filter((word) => ASSIGNMENT.test(word)),
      nodeFlags: before.includes('node') ? before.slice(before.indexOf('node') + 1) : [],
      args: words.slice(at + 1),
    };
  }
  return undefined;
}

const WRAPPER =
  /(^|\/)(cross-env|env|env-cmd|dotenvx?|npx|pnpx|bunx|pnpm|yarn|npm|c8|nyc|istanbul|node|xvfb-run|time|exec)$/;

/** In `eslint jest`, jest is a folder. */
function isProgramPosition(words: string[], index: number): boolean {
  const first = words.findIndex((word) => !ASSIGNMENT.test(word));
  return index === first || (index > first && WRAPPER.test(words[first] ?? ''));
}
