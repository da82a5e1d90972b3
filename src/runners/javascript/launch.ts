// What the JavaScript runners share: the script's own flags and variables, and a way to start one with our reporter.
import { splitFields } from '../../system/git.ts';
import { escapeRegExp } from '../../system/wording.ts';
import { ordersFor, readEvents } from '../events.ts';
import type { Job, JobResult } from '../runner.ts';
import { type WrapperEffects, runWrapped, surroundingsOf } from '../wrapped.ts';
import { npmVariables } from './npm-variables.ts';
import { unquoted } from './shell.ts';
import { wrappingOf } from './wrapping.ts';

export interface FlagRules {
  /** Flags whose value is the next word. */
  valued: RegExp;
  /** Flags that take every word up to the next flag. */
  listed?: RegExp;
  /** Flags that heal sets itself, or that would watch, write or report. */
  dropped: RegExp;
}

export interface ScriptCall {
  /** Variables that stand for some of the script's words. */
  env: NodeJS.ProcessEnv;
  nodeFlags: string[];
  flags: string[];
  /** The files, folders and patterns that the script names. */
  paths: string[];
}

export async function scriptCall(job: Job, rules: FlagRules): Promise<ScriptCall> {
  const { invocation } = job.suite;
  const words = (await expand(job, invocation.args)).filter((word) => word !== '--');
  const call: ScriptCall = { env: {}, nodeFlags: await expand(job, invocation.nodeFlags), flags: [], paths: [] };
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    // `-r dotenv/config` takes its settings from among the paths, which a run of some files replaces.
    const [, setting, value] = /^(dotenv_config_\w+)=(.*)/s.exec(word) ?? [];
    if (setting) call.env[setting.toUpperCase()] = value;
    else if (!word.startsWith('-')) call.paths.push(word);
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

/** The variables and the folder in which the test script would start the runner. */
async function surroundings(job: Job): Promise<WrapperEffects> {
  const env = await npmVariables(job);
  const script = wrappingOf(job);
  const given = script && (await surroundingsOf(job, script.label, script.wrapping, env));
  return { env: { ...env, ...given?.env }, cwd: given?.cwd ?? job.cwd };
}

/** Globs, variables and substitutions mean what the shell that npm uses makes of them. */
async function expand(job: Job, words: string[]): Promise<string[]> {
  if (!words.some((word) => /[*?[$`~]/.test(word))) return words.map(unquoted);
  const { env, cwd } = await surroundings(job);
  const script = `for word in ${words.join(' ')}; do printf '%s\\0' "$word"; done`;
  return splitFields((await job.exec('sh', ['-c', script], env, cwd)).stdout);
}

/** Runs node as the script would, with the reporter's orders, and collects what the reporter wrote. */
export async function runNode(
  job: Job,
  call: ScriptCall,
  args: string[],
  more?: NodeJS.ProcessEnv,
): Promise<JobResult> {
  // NODE_TEST_CONTEXT is set when heal itself runs inside a node:test file, and it would turn our reporter off.
  const own = { NODE_TEST_CONTEXT: undefined, ...call.env, ...ordersFor(job), ...more };
  const all = [...call.nodeFlags, ...args];
  const script = wrappingOf(job);
  const { env, cwd } = await surroundings(job);
  const result = script?.everyRun
    ? await runWrapped(job, script.wrapping, await npmVariables(job), { args: all, own: { ...own, ...job.suite.env } })
    : await job.exec(process.execPath, all, { ...env, ...own }, cwd);
  return { process: result, events: readEvents(job.workFolder) };
}

/** Matches a test whose full name ends in one of the names. */
export function namePattern(names: readonly string[]): string {
  return `(^| )(${names.map(escapeRegExp).join('|')})$`;
}
