// The command line of `launcher/heal_confine.pl`, which both of Linux's ways start with.
import fs from 'node:fs';
import { packagePath } from '../../system/paths.ts';
import { knownFilesOf } from './known-files.ts';
import type { Launch, LaunchPlace } from './way.ts';

/** A step's name and values. */
export type LauncherStep = [string, ...string[]];

export function throughLauncher({ command, options }: Launch, { log }: LaunchPlace, steps: LauncherStep[]): Launch {
  // A version manager's shim on PATH would cost more than the launcher itself.
  const perl = fs.existsSync('/usr/bin/perl') ? '/usr/bin/perl' : 'perl';
  const script = ['-I', packagePath('dist'), packagePath('dist/heal_confine.pl'), log];
  return {
    command: [perl, ...script, 'cwd', options.cwd, ...steps.flat(), '--', ...command],
    options: { ...options, cwd: '/', env: { PWD: options.cwd, ...options.env, PERL_BADLANG: '0' } },
  };
}

/** Keeps the program from other hosts, sockets and processes. */
export function supervision({ layout, purpose, reach, hidden }: LaunchPlace, writable: string[]): LauncherStep[] {
  const each = (name: string, values: (string | number)[]): LauncherStep[] => values.map((value) => [name, `${value}`]);
  const isOnline = purpose === 'baseline';
  return [
    ['supervise'],
    ...(isOnline ? [['online'] as LauncherStep, ...each('reachable', ['^/run/systemd/resolve/'])] : []),
    ...each('writable', writable),
    ...each('host', reach.hosts),
    ...each('closed', reach.closedPorts),
    ...each('reachable', reach.sockets),
    ...(hidden ? [...each('watch', [knownFilesOf(layout)]), ...each('hide', hidden)] : []),
  ];
}
