// The words of a command that come before the program that matters.
import path from 'node:path';
import { ASSIGNMENT, unquoted } from './shell.ts';

/** They only set variables, so one run of them serves every run of the tests. */
const SETS_VARIABLES =
  /^(env|cross-env(-shell)?|env-cmd|dotenv(x|-cli|-flow)?|better-npm-run|doppler|infisical|sh|bash)$/;
/** They find a program, or measure it as heal does itself. */
const FINDS = /^(npx|pnpx|bunx|pnpm|yarn|npm|bun|corepack)$/;
const MEASURES = /^(c8|nyc|istanbul|time|exec|command|concurrently)$/;
const SUBCOMMAND = /^(run|exec|x|dlx|cover|--)$/;
/** They run the program's file in their own process, as node does with these flags. */
const INTERPRETERS: Record<string, string[]> = {
  node: [],
  tsx: ['--import', 'tsx'],
  'ts-node': ['--require', 'ts-node/register'],
  'babel-node': ['--require', '@babel/register'],
};

export interface Lead {
  /** The assignments and wrappers to run. */
  kept: string[];
  nodeFlags: string[];
  /** There is a wrapper that heal does not know, which may keep a server or a display alive for the tests. */
  unknown: boolean;
}

export function programName(word: string): string {
  return path.posix.basename(unquoted(word)).replace(/@[^@]*$/, '');
}

export function readLead(words: string[]): Lead {
  const [head, ...rest] = words;
  if (head === undefined) return { kept: [], nodeFlags: [], unknown: false };
  const name = programName(head);
  const own = ASSIGNMENT.test(head) ? [] : rest.slice(0, ownLength(rest));
  const next = readLead(rest.slice(own.length));
  const keeping = { ...next, kept: [head, ...own, ...next.kept] };
  if (ASSIGNMENT.test(head) || SETS_VARIABLES.test(name)) return keeping;
  if (FINDS.test(name)) return next.kept.length > 0 ? keeping : next;
  if (MEASURES.test(name)) return { ...next, nodeFlags: [...requiredBy(own), ...next.nodeFlags] };
  const flags = own.length === rest.length && Object.hasOwn(INTERPRETERS, name) && INTERPRETERS[name];
  return flags ? { ...next, nodeFlags: [...flags, ...own] } : { ...keeping, unknown: true };
}

/** How many words are a wrapper's flags, their values, its assignments and its subcommand. */
function ownLength(words: string[]): number {
  const isValue = (word: string, at: number): boolean =>
    /^--?\w[^=]*$/.test(words[at - 1] ?? '') && !isKnownWrapper(word);
  const end = words.findIndex(
    (word, at) =>
      !(word.startsWith('-') || ASSIGNMENT.test(unquoted(word)) || SUBCOMMAND.test(word) || isValue(word, at)),
  );
  return end === -1 ? words.length : end;
}

function isKnownWrapper(word: string): boolean {
  return !word.includes('/') && [SETS_VARIABLES, FINDS, MEASURES, /^node$/].some((names) => names.test(word));
}

/** nyc can load modules before the tests. */
function requiredBy(flags: string[]): string[] {
  return flags.filter((word, at) => /^--require(=|$)/.test(word) || flags[at - 1] === '--require');
}
