// What the JavaScript runners share: the script's own flags and variables, and a way to start one with our reporter.
import fs from 'node:fs';
import path from 'node:path';
import { HealError } from '../../system/errors.ts';
import { splitFields } from '../../system/git.ts';
import { runShell } from '../../system/process.ts';
import { escapeRegExp } from '../../system/wording.ts';
import { ordersFor, readEvents } from '../events.ts';
import { toolMissing } from '../missing.ts';
import { foldersUpFrom, nodeProgramFolders, pathWith } from '../programs.ts';
import type { Job, JobResult, SuitePlace } from '../runner.ts';
import { installCommand, installedPackage, manifestIn } from './manifest.ts';
import { unquoted } from './scripts.ts';

export interface FlagRules {
  /** Flags whose value is the next word. */
  valued: RegExp;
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
    const takesValue = (rules.valued.test(word) && !words[0]?.startsWith('-')) || /^(true|false)$/.test(words[0] ?? '');
    if (!word.startsWith('-')) call.paths.push(word);
    else if (rules.dropped.test(word.replace(/=.*/s, ''))) words.splice(0, takesValue ? 1 : 0);
    else call.flags.push(word, ...words.splice(0, takesValue ? 1 : 0));
  }
  return call;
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

export interface InstalledRunner {
  folder: string;
  program: string;
  version: string;
}

export function installedRunner(job: SuitePlace, name: string): InstalledRunner {
  const folder = installedPackage(job.cwd, name);
  if (folder === undefined) throw notInstalled(job, name);
  const { bin, version = '' } = manifestIn(folder);
  return {
    folder,
    version,
    program: path.join(folder, (typeof bin === 'string' ? bin : bin?.[path.basename(name)]) ?? ''),
  };
}

function notInstalled(place: SuitePlace, name: string): HealError {
  const { root } = place.tree;
  if (!foldersUpFrom(place.cwd, root).some((folder) => fs.existsSync(path.join(folder, '.pnp.cjs')))) {
    return toolMissing(place, 'runner', name, installCommand({ root, path: place.cwd }));
  }
  return new HealError(
    'runner_missing',
    `heal cannot start ${name} from Yarn's Plug'n'Play archives.`,
    'Set `nodeLinker: node-modules` in .yarnrc.yml, or [tests.custom_runner] in heal.toml.',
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
