// What the JavaScript runners share: the script's own flags and variables, and a way to start one with our reporter.
import { splitFields } from '../../system/git.ts';
import { runShell } from '../../system/process.ts';
import { escapeRegExp } from '../../system/wording.ts';
import { ordersFor, readEvents } from '../events.ts';
import { nodeProgramFolders, pathWith } from '../programs.ts';
import type { Job, JobResult } from '../runner.ts';
import { unquoted } from './scripts.ts';

export interface FlagRules {
  /** Flags whose value is the next word. */
  valued: RegExp;
  /** Flags that take every word up to the next flag. */
  listed?: RegExp;
  /** Flags that heal sets itself, or that would watch, write or report. */
  dropped: RegExp;
}

export interface ScriptCall {
  env: NodeJS.ProcessEnv;
  nodeFlags: string[];
  flags: string[];
  /** The files, folders and patterns that the script names. */
  paths: string[];
}

export async function scriptCall(job: Job, rules: FlagRules): Promise<ScriptCall> {
  const { invocation } = job.suite;
  const assignments = await expand(job, invocation.env.map(protectAssignment));
  const env = Object.fromEntries(assignments.map((word) => word.split(/=(.*)/s, 2))) as NodeJS.ProcessEnv;
  const words = (await expand(job, invocation.args)).filter((word) => word !== '--');
  const call: ScriptCall = { env, nodeFlags: await expand(job, invocation.nodeFlags), flags: [], paths: [] };
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    if (!word.startsWith('-')) call.paths.push(word);
    else {
      const values = words.splice(0, countValues(word, words, rules));
      if (!rules.dropped.test(nameOf(word))) call.flags.push(word, ...values);
    }
  }
  return call;
}

function nameOf(flag: string): string {
  return flag.replace(/=.*/s, '');
}

/** How many of the words after a flag belong to it. */
function countValues(flag: string, rest: string[], { valued, listed }: FlagRules): number {
  const nextFlag = rest.findIndex((word) => word.startsWith('-'));
  const available = nextFlag === -1 ? rest.length : nextFlag;
  if (listed?.test(nameOf(flag))) return available;
  return valued.test(flag) || /^(true|false|passed-only)$/.test(rest[0] ?? '') ? Math.min(1, available) : 0;
}

/** A shell neither splits nor globs the value of an assignment. */
function protectAssignment(word: string): string {
  return /["'`]/.test(word) ? word : `"${word}"`;
}

/** Globs, variables and substitutions mean what the shell that npm uses makes of them. */
async function expand({ cwd }: Job, words: string[]): Promise<string[]> {
  if (!words.some((word) => /[*?[$`~]/.test(word))) return words.map(unquoted);
  return splitFields(
    (await runShell(`for word in ${words.join(' ')}; do printf '%s\\0' "$word"; done`, { cwd })).stdout,
  );
}

/** Runs node with the script's variables and the reporter's orders, and collects what the reporter wrote. */
export async function runNode(job: Job, call: ScriptCall, args: string[], env?: NodeJS.ProcessEnv): Promise<JobResult> {
  const result = await job.exec(process.execPath, [...call.nodeFlags, ...args], {
    // Set when heal itself runs inside a node:test file, and it would turn our reporter off.
    NODE_TEST_CONTEXT: undefined,
    PATH: pathWith(nodeProgramFolders(job.cwd)),
    ...call.env,
    ...ordersFor(job),
    ...env,
  });
  return { process: result, events: readEvents(job.workFolder) };
}

/** Matches a test whose full name ends in one of the names. */
export function namePattern(names: readonly string[]): string {
  return `(^| )(${names.map(escapeRegExp).join('|')})$`;
}
