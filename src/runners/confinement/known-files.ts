// The files that hold nothing of the user's own: the project's, the system's, and those of toolchains and packages.
import path from 'node:path';
import { packagePath } from '../../system/paths.ts';
import { escapeRegExp } from '../../system/wording.ts';
import type { Layout } from './way.ts';

const SYSTEM = [
  '^/((usr/(local/)?)?(lib\\w*|s?bin|share|include)/|(proc|sys|snap|nix/store)/|dev/(?!shm/))',
  '^/etc/(ld[.]so[.]cache|passwd|group|hosts|(host|gai|nsswitch|resolv)[.]conf|services|protocols|localtime|timezone)$',
  '^/etc/(inputrc|mime[.]types|locale[.]alias|[a-z]+[-_](release|version)|ssl/openssl[.]cnf|(ssl/certs|terminfo|python[\\d.]*)/.*)$',
];
const INSTALLED = [
  '/(node_modules|site-packages|dist-packages|lib(64)?/python[\\d.]+t?|[.]?yarn/(berry/)?cache|node/corepack)/',
  '/[.]?(pyenv|nvm|asdf|volta|mise)/(versions|installs|shims|libexec|plugins|pyenv[.]d|tools|bin)/',
  '(/bin/node|/pyvenv[.]cfg|/[.]pyenv/version|[.]so([.]\\d+)*)$',
];
/** A runner reads the source too, to know whether what it compiled still holds. */
const COMPILED = '/(jest_\\w+|tsx-\\w+|(node|v8)-compile-cache[\\w-]*)/';

/** A pattern for real paths, which Perl and JavaScript read alike. A tool that it misses only counts as the user's. */
export function knownFilesOf({ origin, root, cache, objects }: Layout): string {
  const own = [
    origin,
    root,
    cache,
    path.dirname(objects),
    process.execPath,
    packagePath('dist'),
    packagePath('package.json'),
  ];
  return [...own.map((place) => `^${escapeRegExp(place)}(/|$)`), ...SYSTEM, ...INSTALLED, COMPILED].join('|');
}

/** What runners keep in the home and temporary folders. vitest names its folder at random. */
const RUNNERS_OWN = new RegExp(`${COMPILED}|/__pycache__/|^/pytest-of-[^/]+/|^/[\\w-]{21}/[\\w-]+/[\\da-f]{40}/$`);

/** Whether all that a folder holds, by these relative paths, is the runners' own or leads to it. */
export function areRunnersOwn(entries: string[]): boolean {
  const parents = new Set(entries.map((entry) => path.dirname(entry)));
  return entries.every((entry) => parents.has(entry) || RUNNERS_OWN.test(`/${entry}/`));
}
