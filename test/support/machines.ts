// Runs the built command as a user without rights, on a machine that allows or refuses what confinement needs.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { PROJECT_ROOT, isolatedEnvironment } from './sandbox.ts';
import { needs } from './tools.ts';

const NOBODY = 65534;
const IS_ROOT = process.getuid?.() === 0;
const then = (script) => ['sh', '-c', `${script} && exec "$@"`, 'sh'];

function refusingNamespaces(more = ':') {
  return [
    ...['unshare', '--user', '--mount', '--map-current-user', '--keep-caps'],
    ...then(`echo 0 >/proc/sys/user/max_user_namespaces && ${more}`),
    ...['setpriv', '--ambient-caps=-all', '--inh-caps=-all'],
  ];
}

const MACHINES = {
  overlay: [],
  landlock: refusingNamespaces(),
  none: refusingNamespaces('mount --bind /bin/false /usr/bin/perl'),
};

const [INSTALLED, NODE] = ['/mnt/heal', '/mnt/node'];
/** A PATH on which such a user finds Node. */
export const MACHINE_PATH = IS_ROOT ? `/mnt:${process.env.PATH}` : process.env.PATH;

/** The words that run a command on that machine. `owned` are the folders that the user may change. */
export function launcherOn(context, way, owned) {
  needs(context, 'unshare', '--user', '--mount', '--map-current-user', 'setpriv', '--version');
  // The checkout and Node may lie where only root can go.
  const withoutRights = [
    ...['unshare', '--mount'],
    ...then(
      `mount -t tmpfs none /mnt && mkdir ${INSTALLED} && touch ${NODE} && mount --bind '${PROJECT_ROOT}' '${INSTALLED}' && mount --bind '${process.execPath}' '${NODE}' && chown -R ${NOBODY}:${NOBODY} ${owned.join(' ')}`,
    ),
    ...['setpriv', `--reuid=${NOBODY}`, `--regid=${NOBODY}`, '--clear-groups'],
  ];
  return [...(IS_ROOT ? withoutRights : []), ...MACHINES[way]];
}

/** Gives a function that runs heal there, in `cwd`. */
export function machineWith(context, way, cwd, owned) {
  const launcher = launcherOn(context, way, owned);
  const heal = IS_ROOT ? [NODE, `${INSTALLED}/dist/heal.cjs`] : [process.execPath, `${PROJECT_ROOT}/dist/heal.cjs`];
  return async (args, env = {}) => {
    const [program, ...words] = [...launcher, ...heal, ...args, '--json'];
    const child = spawn(program, words, { cwd, env: isolatedEnvironment({ HOME: owned[0], ...env }) });
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    if (!stdout) throw new Error(stderr);
    return { status, stderr, document: JSON.parse(stdout) };
  };
}
