// The project's own `manage.py test`, without what would shorten or spread a run.
import path from 'node:path';
import { readTextIfPresent } from '../../system/files.ts';
import { findUp } from '../programs.ts';
import {
  type PythonPackage,
  type TestCommand,
  commandsAround,
  firstFileOf,
  isPlain,
  operandsOf,
  valuesOf,
} from '../python/commands.ts';

export interface DjangoCommand {
  /** From the package's folder. Without one, it is `python -m django`. */
  script: string | undefined;
  flags: string[];
  labels: string[];
  env: Record<string, string>;
}

const KEPT = [
  ['--pythonpath'],
  ['--testrunner'],
  ['--exclude-tag'],
  ['--pattern', '-p'],
  ['--top-level-directory', '-t'],
];
const VALUED =
  /^(-[ptkv]|--(settings|configuration|pythonpath|testrunner|(exclude-)?tag|pattern|top-level-directory|verbosity|parallel|shuffle|durations))$/;

export function djangoCommandOf(place: PythonPackage): DjangoCommand {
  const { root, folder } = place;
  const isOwn = (each: TestCommand): boolean =>
    each.folder === folder || path.posix.join(each.folder, each.script ?? '') === path.posix.join(folder, 'manage.py');
  const commands = firstFileOf(commandsAround(place).filter((each) => each.runner === 'django' && isOwn(each)));
  const [first] = commands;
  const args = first?.args ?? [];
  const named = commands.map((each) => (each.folder === folder ? operandsOf(each.args, VALUED) : []));
  const above = findUp(['manage.py'], path.join(root, folder), root);
  const nearest = above && path.relative(path.join(root, folder), above);
  return {
    script: first?.folder === folder ? first.script : nearest,
    flags: [
      ...KEPT.flatMap((names) => valuesOf(args, ...names).map((value) => `${names[0]}=${value}`)),
      ...args.filter((word) => word === '--keepdb'),
    ],
    labels: named.every((own) => own.length > 0) ? [...new Set(named.flat())] : [],
    env: first ? settingsOf(first) : {},
  };
}

/** Settings that only CI names may be for its own servers, unless they are called those of the tests or nothing else has any. */
function settingsOf({ args, env, isOfCi, script }: TestCommand): Record<string, string> {
  const chosen = {
    DJANGO_SETTINGS_MODULE: valuesOf(args, '--settings')[0] ?? env.DJANGO_SETTINGS_MODULE ?? '',
    DJANGO_CONFIGURATION: valuesOf(args, '--configuration')[0] ?? env.DJANGO_CONFIGURATION ?? '',
  };
  const isForHere = (value: string): boolean => !isOfCi || !script || /test/i.test(value);
  return Object.fromEntries(Object.entries(chosen).filter(([, value]) => isPlain(value) && isForHere(value)));
}

/** The module of the settings that the tests run with, as far as the files tell. */
export function settingsModuleOf(place: PythonPackage): string | undefined {
  const { script, env } = djangoCommandOf(place);
  const text = script && readTextIfPresent(path.join(place.root, place.folder, script));
  const usual = /DJANGO_SETTINGS_MODULE["']\s*(?:,|\]\s*=)\s*["']([\w.]+)/.exec(text ?? '')?.[1];
  return env.DJANGO_SETTINGS_MODULE ?? process.env.DJANGO_SETTINGS_MODULE ?? usual;
}
