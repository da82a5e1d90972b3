// The ways that need no mounts. Programs run at the copy's own path, and may write nowhere else.
import path from 'node:path';
import { escapeRegExp } from '../../system/wording.ts';
import { supervision, throughLauncher } from './launcher.ts';
import type { Launch, LaunchPlace, Layout, Way } from './way.ts';

const DEVICES = ['null', 'zero', 'full', 'tty', 'ptmx', 'pts', 'shm'].map((name) => `/dev/${name}`);

export const landlock: Way = {
  name: 'landlock',
  mounts: false,
  supervises: true,
  refusal: /\b(EACCES|EXDEV)\b|permission denied|cross-device link/i,
  wrap(launch, place) {
    const { layout, purpose } = place;
    if (purpose === 'generator') return launch;
    const steps = supervision(place, [layout.root, layout.cache, ...DEVICES]);
    return throughLauncher(inCopy(launch, layout, ownFolders(layout)), place, [['landlock'], ...steps]);
  },
};

export const seatbelt: Way = {
  name: 'seatbelt',
  mounts: false,
  supervises: false,
  refusal: /\bEPERM\b|operation not permitted/i,
  wrap(launch, place) {
    if (place.purpose === 'generator') return launch;
    const { command, options } = inCopy(launch, place.layout, ownFolders(place.layout));
    return { command: ['/usr/bin/sandbox-exec', '-p', seatbeltProfile(place), ...command], options };
  },
};

export const unconfined: Way = {
  name: 'none',
  mounts: false,
  supervises: false,
  wrap: (launch, { layout }) => inCopy(launch, layout, {}),
};

/** Seatbelt knows no host but loopback, so a configured service elsewhere is out of reach. The last rule that fits wins. */
function seatbeltProfile({ layout, purpose, reach }: LaunchPlace): string {
  const own = [layout.root, layout.cache].map((folder) => `(subpath ${JSON.stringify(folder)})`);
  const sockets = [...own, ...reach.sockets.map((pattern) => `(regex ${JSON.stringify(pattern)})`)];
  const hosts =
    purpose === 'baseline'
      ? ['(allow network-outbound (remote ip "*:*") (literal "/private/var/run/mDNSResponder"))']
      : [
          '(allow network-outbound (remote ip "localhost:*"))',
          ...reach.closedPorts.map((port) => `(deny network-outbound (remote ip "localhost:${port}"))`),
        ];
  return [
    '(version 1) (allow default)',
    `(deny file-write*) (allow file-write* ${own.join(' ')} (regex "^/dev/(null|zero|tty.*|ptmx|dtracehelper|fd/.*)$"))`,
    '(deny signal) (allow signal (target same-sandbox))',
    `(deny network-outbound) (allow network-outbound ${sockets.join(' ')})`,
    ...hosts,
  ].join('\n');
}

/** Go refuses to build without a cache that it can write. */
function ownFolders({ cache }: Layout): NodeJS.ProcessEnv {
  return {
    TMPDIR: path.join(cache, 'tmp'),
    GOCACHE: path.join(cache, 'go'),
    npm_config_cache: path.join(cache, 'npm'),
  };
}

/** A variable that names a place in the user's tree, as direnv sets them, leads into the copy. */
function inCopy({ command, options }: Launch, { origin, root }: Layout, own: NodeJS.ProcessEnv): Launch {
  const inTree = new RegExp(`(?<![\\w.-])${escapeRegExp(origin)}(?![\\w.-])`, 'g');
  const moved = Object.entries(process.env).flatMap(([name, value = '']) =>
    /^(PATH|PWD|HOME|VIRTUAL_ENV)$/.test(name) || !value.includes(origin)
      ? []
      : [[name, value.replace(inTree, () => root)] as const],
  );
  return { command, options: { ...options, env: { ...Object.fromEntries(moved), ...own, ...options.env } } };
}
