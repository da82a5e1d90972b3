// Which Maven or Gradle starts a build: the project's wrapper, or the one that is installed.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { once } from '../../system/collections.ts';
import { HealError, undefinedOnHealError, unlessThrown } from '../../system/errors.ts';
import { namesInFolder, readTextOrEmpty, statIfAllowed } from '../../system/files.ts';
import { runProcess } from '../../system/process.ts';
import { perCall } from '../../system/scope.ts';
import { endOfOutput } from '../output.ts';
import { findOnPath, findUp } from '../programs.ts';
import type { Tree } from '../runner.ts';
import { printedBy } from './build-tool.ts';

export interface Distribution {
  name: 'Maven' | 'Gradle';
  program: string;
  wrapper: string;
  /** Beside the wrapper. */
  wrapperSettings: string;
  /** The variable that names the tool's folder in the user's home, and that folder's usual name. */
  home: [variable: string, usual: string];
}

type Command = [program: string, ...args: string[]];

export interface Program {
  /** A wrapper looks for the project's settings beside itself, so a copy runs its own. */
  commandIn(tree: Tree): Command;
  /** What it prints for `--version`. */
  about(): Promise<string>;
  /** The program that the wrapper has unpacked, for a run that cannot use the wrapper's folder. */
  unpacked?: string | undefined;
}

const DOWNLOAD_LIMIT_MS = 15 * 60_000;
const chosen = perCall(() => new Map<string, Promise<Program>>());

export function isAvailable(distribution: Distribution, folder: string, root: string): boolean {
  return Boolean(findUp([distribution.wrapper], folder, root) ?? findOnPath(distribution.program));
}

/** It runs nothing. */
export function requireTools(distribution: Distribution, tree: Tree, folder: string): void {
  const { name, program, wrapper } = distribution;
  if (!isAvailable(distribution, path.join(tree.origin, folder), tree.origin)) {
    const message = `The tests need ${name}, but ${program} is not on PATH and the project has no ${wrapper}.`;
    throw new HealError('runner_missing', message, `Install ${name}.`);
  }
  if (!process.env.JAVA_HOME && !findOnPath('java'))
    throw new HealError('runner_missing', 'The tests need Java, which is not on PATH.', 'Install a JDK.');
}

/** The JVM asks the system for the home folder, where a shell script reads `HOME`. */
export function homeOf({ home: [variable, usual] }: Distribution): string {
  const homes = [unlessThrown(() => os.userInfo().homedir) ?? [], os.homedir()].flat();
  const places = homes.map((each) => path.join(each, usual));
  return process.env[variable] || (places.find((each) => fs.existsSync(each)) ?? (places[0] as string));
}

/** Paths are those of the working tree. */
export function programFor(distribution: Distribution, tree: Tree, folder: string): Promise<Program> {
  requireTools(distribution, tree, folder);
  const { origin } = tree;
  const wrapper = findUp([distribution.wrapper], path.join(origin, folder), origin);
  const key = `${distribution.name} ${wrapper ?? origin}`;
  const program = chosen().get(key) ?? choose(distribution, wrapper, origin);
  chosen().set(key, program);
  return program;
}

/** A wrapper that has downloaded nothing gives way to an installed tool of the same major version. */
async function choose(distribution: Distribution, wrapper: string | undefined, root: string): Promise<Program> {
  const onPath = findOnPath(distribution.program);
  const installed = onPath === undefined ? undefined : programOf([onPath], root);
  if (wrapper === undefined) return installed as Program;
  const folder = path.dirname(wrapper);
  const settings = readTextOrEmpty(folder, distribution.wrapperSettings);
  const version = /^distributionUrl\s*[=:].*\/[a-z-]+-(\d[^/]*)-(?:bin|all)\.[a-z.]+\s*$/m.exec(settings)?.[1] ?? '';
  const own = programOf(statIfAllowed(wrapper, fs.constants.X_OK) ? [wrapper] : ['sh', wrapper], folder);
  const ready = (): Program => ({ ...own, unpacked: unpackedIn(distribution, version) });
  const works = async (program: Program): Promise<boolean> =>
    (await program.about().catch(undefinedOnHealError)) !== undefined;
  if (ready().unpacked && (await works(own))) return ready();
  const about = await installed?.about().catch(undefinedOnHealError);
  const major = /^\W*(?:Apache Maven|Gradle) (\d+)/m.exec(about ?? '')?.[1];
  if (installed && major === version.split('.', 1)[0]) return installed;
  if (installed && about !== undefined && !(await works(own))) return installed;
  await own.about();
  return ready();
}

/** A wrapper downloads its distribution when it is first asked, as it would for the user. */
function programOf(command: Command, cwd: string): Program {
  const [program, ...args] = command;
  const ask = async (): Promise<string> => {
    const result = await runProcess(program, [...args, '--version'], { cwd, timeoutMs: DOWNLOAD_LIMIT_MS });
    // Maven prints its name in bold, also into a pipe.
    if (result.exitCode === 0) return stripVTControlCharacters(printedBy(result));
    const name = path.basename(command.at(-1) ?? '');
    const mend = `Make \`${name} --version\` work, or put an installed copy of the tool on PATH.`;
    throw new HealError('runner_missing', `${name} does not start.\n${endOfOutput(result)}`.trim(), mend);
  };
  const moved = ({ origin, root }: Tree, word: string): string =>
    word.startsWith(`${origin}/`) && fs.existsSync(root + word.slice(origin.length))
      ? root + word.slice(origin.length)
      : word;
  const commandIn = (tree: Tree): Command => [moved(tree, program), ...args.map((each) => moved(tree, each))];
  return { commandIn, about: once(ask) };
}

/** The wrappers keep a distribution under its name and a digest of its address, and some in a folder below that. */
function unpackedIn(distribution: Distribution, version: string): string | undefined {
  const inside = (folder: string): string[] =>
    (unlessThrown(() => namesInFolder(folder)) ?? []).map((name) => path.join(folder, name));
  const isWanted = (folder: string): boolean => folder.replace(/-(bin|all)$/, '').endsWith(`-${version}`);
  return inside(path.join(homeOf(distribution), 'wrapper', 'dists'))
    .filter(isWanted)
    .flatMap(inside)
    .flatMap((folder) => [folder, ...inside(folder)])
    .map((folder) => path.join(folder, 'bin', distribution.program))
    .find((file) => fs.existsSync(file));
}
