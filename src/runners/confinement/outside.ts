// The folders outside the project that tests expect to write to.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { memoize } from '../../system/collections.ts';
import { statIfAllowed, statIfPresent } from '../../system/files.ts';
import { toRepoPath } from '../../system/paths.ts';
import { perCall } from '../../system/scope.ts';
import { foldersUpFrom } from '../programs.ts';
import type { Reach } from './way.ts';

const CACHE_VARIABLES =
  /^(XDG_(CACHE|DATA|STATE|CONFIG)_HOME|GO(CACHE|MODCACHE|PATH)|(CARGO|GRADLE_USER|COREPACK)_HOME|npm_config_cache|YARN_(GLOBAL|CACHE)_FOLDER)$/;
/** Other copies come and go. */
const SCRATCH = /^heal-[\da-f]{8}-/;
/** Each is one more mount for every run. */
const MOST_PARTS = 100;

const knownPlaces = perCall(() => memoize(findPlaces));

/** Outermost first. */
export const placesToLayer = (origin: string): string[] => knownPlaces()(origin);

function findPlaces(origin: string): string[] {
  const caches = Object.entries(process.env).flatMap(([name, value]) => (CACHE_VARIABLES.test(name) && value) || []);
  const beside = foldersUpFrom(path.dirname(origin)).slice(0, -1).findLast(isOwn) ?? [];
  const mounts = mountPoints();
  const places = [os.homedir(), os.tmpdir(), '/tmp', '/var/tmp', caches, beside]
    .flat()
    .filter((place) => path.isAbsolute(place) && isWritable(place))
    .map((place) => fs.realpathSync(place))
    .filter((place) => place !== '/' && toRepoPath(origin, place) === undefined)
    .flatMap((place) => withoutMounts(place, mounts).slice(0, MOST_PARTS));
  // A layer cannot take a write below a folder that is another user's.
  const isServedBy = (place: string, outer: string): boolean =>
    Boolean(toRepoPath(outer, place)) && foldersUpFrom(place, outer).slice(0, -1).every(isOwn);
  return [...new Set(places)].filter((place) => !places.some((outer) => isServedBy(place, outer))).sort();
}

/** The kernel lays nothing over a folder that has a mount below it, so such a folder is taken in parts. */
function withoutMounts(folder: string, mounts: string[]): string[] {
  if (!mounts.some((mount) => mount.startsWith(`${folder}/`))) return [folder];
  return fs
    .readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !SCRATCH.test(entry.name))
    .map((entry) => path.join(folder, entry.name))
    .filter(isWritable)
    .sort()
    .flatMap((inner) => withoutMounts(inner, mounts));
}

function mountPoints(): string[] {
  const unescaped = (text = ''): string =>
    text.replace(/\\(\d{3})/g, (_, octal: string) => String.fromCharCode(parseInt(octal, 8)));
  return fs
    .readFileSync('/proc/self/mountinfo', 'utf8')
    .split('\n')
    .map((line) => unescaped(line.split(' ')[4]));
}

function isOwn(folder: string): boolean {
  return [0, statIfPresent(folder)?.uid].includes(process.getuid?.() ?? 0);
}

function isWritable(folder: string): boolean {
  return statIfAllowed(folder, fs.constants.R_OK | fs.constants.W_OK | fs.constants.X_OK)?.isDirectory() ?? false;
}

/** The sockets within reach that a layer would cut off, such as PostgreSQL's in /tmp. */
export function socketsIn(folders: string[], reach: Reach): string[] {
  const paths = fs.readFileSync('/proc/net/unix', 'utf8').match(/(?<= )\/.*/g) ?? [];
  return [...new Set(paths)].filter(
    (socket) =>
      folders.some((folder) => socket.startsWith(`${folder}/`)) &&
      reach.sockets.some((pattern) => new RegExp(pattern).test(socket)),
  );
}
