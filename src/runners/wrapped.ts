// What a project puts in front of its runner is really run, with a stand-in at the runner's place. So no wrapper's
// rules are copied here, and one that heal has never heard of works as well.
import fs from 'node:fs';
import path from 'node:path';
import { HealError } from '../system/errors.ts';
import { packagePath } from '../system/paths.ts';
import type { ProcessResult } from '../system/process.ts';
import { shellWord } from '../system/wording.ts';
import { oncePerSuite } from './once.ts';
import { endOfOutput } from './output.ts';
import type { Job } from './runner.ts';

/** Shell code with a hole for the runner. `save` keeps a script in a file, and gives the words that run it. */
export type Wrapping = (standIn: string, save: (script: string) => string) => string;

export interface WrapperEffects {
  /** Only what the wrappers changed. `undefined` is a variable that they took out. */
  env: NodeJS.ProcessEnv;
  cwd: string;
}

/** What stand-in.entry.ts is to start. Without it, the stand-in writes down its surroundings. */
export interface StandInOrders {
  args: readonly string[];
  env: Record<string, string | null>;
}

const OF_THE_SHELL = /^(_|SHLVL|PWD|OLDPWD)$/;
const once = oncePerSuite<WrapperEffects>();

/** Runs the wrappers once for each tree and suite. `label` is what the user knows them by. */
export async function surroundingsOf(
  job: Job,
  label: string,
  wrapping: Wrapping,
  env: NodeJS.ProcessEnv,
): Promise<WrapperEffects> {
  return once(job, () => capture(job, label, wrapping, env));
}

async function capture(job: Job, label: string, wrapping: Wrapping, env: NodeJS.ProcessEnv): Promise<WrapperEffects> {
  const [first, second] = [path.join(job.workFolder, 'before.json'), path.join(job.workFolder, 'after.json')];
  const result = await runScript(job, `${standIn(first)}\n${wrapping(standIn(second), saver(job))}`, env);
  if (!fs.existsSync(second)) throw notKept(label, `did not start the test runner.\n${endOfOutput(result)}`.trim());
  const [before, after] = [takeNote(first), takeNote(second)];
  const changed = Object.keys({ ...before.env, ...after.env }).filter(
    (name) => before.env[name] !== after.env[name] && !OF_THE_SHELL.test(name),
  );
  return {
    env: Object.fromEntries(changed.map((name) => [name, after.env[name]])),
    cwd: path.resolve(job.cwd, path.relative(before.cwd, after.cwd)),
  };
}

/** It may hold secrets, so it does not stay on disk. */
function takeNote(file: string): WrapperEffects {
  const note = JSON.parse(fs.readFileSync(file, 'utf8')) as WrapperEffects;
  fs.rmSync(file);
  return note;
}

/** Runs node behind the wrappers, for those that keep something alive while the tests run. `own` outranks them. */
export function runWrapped(
  job: Job,
  wrapping: Wrapping,
  env: NodeJS.ProcessEnv,
  node: { args: readonly string[]; own: NodeJS.ProcessEnv },
): Promise<ProcessResult> {
  const file = path.join(job.workFolder, 'stand-in.json');
  const own = Object.entries(node.own).map(([name, value]) => [name, value ?? null] as const);
  fs.writeFileSync(file, JSON.stringify({ args: node.args, env: Object.fromEntries(own) } satisfies StandInOrders));
  return runScript(job, wrapping(standIn(file), saver(job)), env);
}

export function notKept(label: string, why: string): HealError {
  return new HealError(
    'wrapper_not_kept',
    `heal cannot run the tests as you do: ${label} ${why}`,
    'Fix it, or have the test script call the runner by name, or describe the command under [tests.custom_runner] in heal.toml.',
  );
}

/** The first and the last line keep a warm host from taking the script for its runner's path. */
function runScript(job: Job, script: string, env: NodeJS.ProcessEnv): Promise<ProcessResult> {
  return job.exec('sh', ['-c', `:\n${script}\n`], env);
}

function standIn(file: string): string {
  return [process.execPath, packagePath('dist/stand-in.cjs'), file].map(shellWord).join(' ');
}

/** Wrappers strip quotes and expand variables in their arguments, so a script reaches them as a file's name. */
function saver({ workFolder }: Job): (script: string) => string {
  const folder = fs.mkdtempSync(path.join(workFolder, 'scripts-'));
  let count = 0;
  return (script) => {
    const file = path.join(folder, `${++count}.sh`);
    fs.writeFileSync(file, `${script}\n`);
    return `sh ${shellWord(file)}`;
  };
}
