// Which paths of the working tree go into a scratch copy.
import fs from 'node:fs';
import path from 'node:path';
import ignore from 'ignore';
import { git, splitFields } from '../../system/git.ts';
import { reusableCargoOutput } from '../cargo/target.ts';

/** Repository paths. */
export interface Contents {
  /** Tracked and untracked work. */
  work: string[];
  /** Files and whole folders that git ignores: dependencies and build output. Secrets inside them stay behind. */
  ignored: string[];
  /** What `tests.copy` names, secret or not. */
  requested: string[];
}

const FOLDERS_NEEDED =
  /(^|\/)(node_modules|vendor|\.yarn|dist|dist-\w+|build|out|lib|es|esm|cjs|gen|\.?generated|__generated__|\.svelte-kit|\.nuxt|[^/]+\.egg-info)(\/|$)/;
const FILES_NEEDED =
  /(\.(so|dylib|pyd|node|wasm|d\.ts|pb\.go|lock)|[._](gen|generated|pb2|pb2_grpc)\.\w+|(^|\/)(_?version\.py|\.pnp\.[\w.]+|go\.work(\.sum)?))$/;
/** Never the user's work, even where no .gitignore says so. */
export const NEVER_WORK = ['node_modules', '__pycache__', '.venv', '.tox'].map((name) => `--exclude=${name}`);
/** Virtual environments and CMake's build folders have the original's absolute paths built in. */
const UNMOVABLE = ['pyvenv.cfg', 'CMakeCache.txt'];

export function isSecret(file: string): boolean {
  return /(^|\/)\.(env(rc|\.(?!example$|sample$|template$)[^/]+)?|dev\.vars)$/.test(file);
}

/** Build output may hold the keys that it is deployed with. Those of a dependency are public. */
export function isCredential(file: string): boolean {
  const isNamed =
    /\.(pem|key|p12|pfx|jks|keystore)$|(^|\/)(\.npmrc|\.netrc|id_(rsa|ed25519)|(credentials|secrets?)\.(json|ya?ml))$/.test(
      file,
    );
  return isNamed && !/(^|\/)(node_modules|vendor)\//.test(file);
}

export async function listContents(origin: string, wanted: readonly string[]): Promise<Contents> {
  const { work, ignored } = await listRepository(origin, '');
  const isMovable = (entry: string): boolean =>
    !UNMOVABLE.some((name) => fs.existsSync(path.join(origin, entry, name)));
  const needed = ignored.filter(
    (entry) => (FOLDERS_NEEDED.test(entry) || FILES_NEEDED.test(entry)) && isMovable(entry),
  );
  const compiled = ignored.flatMap((entry) => reusableCargoOutput(origin, entry));
  return { work, ignored: outermost([...needed, ...compiled]), requested: requestedPaths(origin, ignored, wanted) };
}

/** Goes into submodules and nested repositories, which git lists as one entry each. */
async function listRepository(origin: string, folder: string): Promise<Omit<Contents, 'requested'>> {
  const list = async (...flags: string[]): Promise<string[]> =>
    splitFields(await git(path.join(origin, folder), ['ls-files', '-z', ...flags])).map((entry) =>
      path.posix.join(folder, entry.replace(/\/$/, '')),
    );
  const others = ['--others', '--exclude-standard', ...NEVER_WORK];
  const [tracked, untracked, ignored] = await Promise.all([
    list('--cached'),
    list(...others),
    list(...others, '--ignored', '--directory'),
  ]);
  const entries = [...new Set(tracked), ...untracked.filter((file) => !isSecret(file))];
  const nested = entries.filter((entry) => isRepository(path.join(origin, entry)));
  const inner = await Promise.all(nested.map((entry) => listRepository(origin, entry)));
  return {
    work: entries.concat(...inner.map((contents) => contents.work)),
    ignored: ignored.concat(...inner.map((contents) => contents.ignored)),
  };
}

function isRepository(folder: string): boolean {
  return fs.existsSync(path.join(folder, '.git')) && fs.lstatSync(folder).isDirectory();
}

/** Each of `wanted` is a path, which may lie deep in an ignored folder, or a pattern in gitignore syntax. */
function requestedPaths(origin: string, ignored: string[], wanted: readonly string[]): string[] {
  const patterns = wanted.map((pattern) => path.posix.normalize(pattern)).filter((entry) => !entry.startsWith('../'));
  const rules = ignore({ ignorecase: false }).add(patterns);
  const matchesIn = (entry: string): string[] => {
    const isFolder = fs.lstatSync(path.join(origin, entry), { throwIfNoEntry: false })?.isDirectory();
    if (rules.ignores(isFolder ? `${entry}/` : entry)) return [entry];
    if (
      !isFolder ||
      !patterns.some((pattern) => pattern.replace(/^\//, '').startsWith(`${entry}/`) || pattern.includes('**'))
    )
      return [];
    return fs.readdirSync(path.join(origin, entry)).flatMap((name) => matchesIn(`${entry}/${name}`));
  };
  return outermost(ignored.flatMap(matchesIn));
}

/** git may list a folder and also what is in it. */
function outermost(entries: string[]): string[] {
  const all = new Set(entries);
  const isInside = (entry: string): boolean =>
    entry.includes('/') && (all.has(path.posix.dirname(entry)) || isInside(path.posix.dirname(entry)));
  return [...all].filter((entry) => !isInside(entry));
}
