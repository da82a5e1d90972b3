// What a project has told c8, nyc or Node's own coverage to leave out.
import path from 'node:path';
import { parse } from 'yaml';
import { readTextIfPresent } from '../../system/files.ts';
import type { Job } from '../runner.ts';
import type { CoverageSettings } from './coverage-settings.ts';
import { manifestIn } from './manifest.ts';
import { commandsOf, unquoted } from './shell.ts';

const FILES = ['.c8rc', '.c8rc.json', '.nycrc', '.nycrc.json', '.nycrc.yml', '.nycrc.yaml'];
const FLAGS = { include: /^(-n|--(test-coverage-)?include)$/, exclude: /^(-x|--(test-coverage-)?exclude)$/ };

export function istanbulSettings({ cwd }: Job): CoverageSettings {
  const manifest = manifestIn(cwd);
  const tables = [...FILES.map((name) => readTable(path.join(cwd, name))), manifest.c8, manifest.nyc];
  const commands = Object.values(manifest.scripts ?? {})
    .flatMap((script) => commandsOf(String(script)))
    .filter((words) => words.some((word) => /^(c8|nyc|--experimental-test-coverage)$/.test(word)))
    .map((words) => words.flatMap((word) => (word.startsWith('--') ? word.split(/=(.*)/s, 2) : word)).map(unquoted));
  const globsOf = (key: keyof typeof FLAGS): string[] =>
    [
      ...tables.flatMap((table) => (table as CoverageSettings | undefined)?.[key] ?? []),
      ...commands.flatMap((words) => words.filter((_, at) => FLAGS[key].test(words[at - 1] ?? ''))),
    ].map(String);
  return { include: globsOf('include'), exclude: globsOf('exclude') };
}

/** JSON is YAML too. */
function readTable(file: string): unknown {
  try {
    return parse(readTextIfPresent(file) ?? '');
  } catch {
    return undefined;
  }
}
