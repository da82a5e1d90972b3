// Where coverage.py's settings are, and the flags by which the project's own command overrides them.
import fs from 'node:fs';
import path from 'node:path';
import { readTextOrEmpty } from '../../system/files.ts';
import { isWithin } from '../../system/paths.ts';
import { foldersUpFrom } from '../programs.ts';
import { type PythonPackage, type TestCommand, commandsAround, firstFileOf, isPlain, valuesOf } from './commands.ts';

/** heal_trace.py reads it. */
export interface TraceScope {
  /** The repository path of the folder that the rest is relative to. */
  home: string;
  rcfile?: string | undefined;
  source?: string[] | undefined;
  include?: string[] | undefined;
  omit?: string[] | undefined;
}

const SETTINGS = ['.coveragerc', '.coveragerc.toml', 'setup.cfg', 'tox.ini', 'pyproject.toml'];

export function scopeOf(place: PythonPackage): TraceScope {
  const { root, folder } = place;
  const isOwn = (command: TestCommand): boolean =>
    command.folder === folder ||
    (command.script !== undefined && path.posix.join(command.folder, command.script, '..') === folder);
  const hasFlags = (command: TestCommand): boolean => Object.values(flagsOf(root, command)).some((all) => all.length);
  const commands = firstFileOf(commandsAround(place).filter((each) => isOwn(each) && hasFlags(each)));
  const flags = commands.filter((each) => isWithin(each.folder, folder)).map((each) => flagsOf(root, each));
  if (!commands[0])
    return {
      home: path.relative(
        root,
        foldersUpFrom(path.join(root, folder), root).find(hasSettings) ?? path.join(root, folder),
      ),
    };
  // Several commands each measure a part, so a limit holds only if all have it.
  const union = (key: 'source' | 'include'): string[] | undefined =>
    flags.every((each) => each[key].length > 0) ? [...new Set(flags.flatMap((each) => each[key]))] : undefined;
  const omit = flags[0]?.omit.filter((pattern) => flags.every((each) => each.omit.includes(pattern)));
  return {
    home: commands[0].folder,
    rcfile: flags.flatMap(({ rcfile }) => rcfile)[0],
    source: union('source'),
    include: union('include'),
    omit: omit?.length ? omit : undefined,
  };
}

function flagsOf(
  root: string,
  { lead, args, env, folder }: TestCommand,
): Record<keyof Omit<TraceScope, 'home'>, string[]> {
  const listed = (flag: string): string[] => valuesOf(lead, flag).flatMap((list) => list.split(','));
  const files = [...valuesOf(lead, '--rcfile'), ...valuesOf(args, '--cov-config'), env.COVERAGE_RCFILE ?? ''];
  return {
    rcfile: files.filter((file) => isPlain(file) && fs.existsSync(path.resolve(root, folder, file))),
    source: [...listed('--source'), ...valuesOf(args, '--cov')],
    include: listed('--include'),
    omit: listed('--omit'),
  };
}

function hasSettings(folder: string): boolean {
  return SETTINGS.some((name) => {
    const section = name.startsWith('.') ? /\[/ : /^\[(coverage:|tool\.coverage)/m;
    return section.test(readTextOrEmpty(folder, name));
  });
}
