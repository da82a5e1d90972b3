// What the working tree holds, as far as a scratch copy has to tell it apart.
import fs from 'node:fs';
import path from 'node:path';
import ignore from 'ignore';
import { sumBy } from '../../system/collections.ts';
import { errnoOf } from '../../system/errors.ts';
import { entryAt } from '../../system/files.ts';
import { listFiles } from '../../system/git.ts';
import { isSecretFile } from '../secrets/files.ts';

/** Paths are repository paths. */
export interface Contents {
  /** Tracked and untracked work. */
  work: string[];
  ignored: Ignored[];
  /** The env and key files that git does not track. */
  secrets: string[];
  /** What `tests.copy` names. */
  requested: string[];
}

/** A file or a whole folder that git ignores. */
export interface Ignored {
  path: string;
  /** `packages` are installed dependencies. `build` is what code imports, and `data` all the rest. */
  kind: 'packages' | 'virtualenv' | 'cargo' | 'cmake' | 'build' | 'data';
  isFolder: boolean;
  /** Too large to copy where there is another way. */
  isLarge: boolean;
  holdsSecret: boolean;
}

const PACKAGES = /(^|\/)(node_modules|vendor|\.yarn)(\/|$)/;
const BUILD_FOLDERS =
  /(^|\/)(dist|dist-\w+|build|out|lib|es|esm|cjs|gen|\.?generated|__generated__|\.svelte-kit|\.nuxt|[^/]+\.egg-info)(\/|$)/;
const BUILD_FILES =
  /(\.(so|dylib|pyd|node|wasm|d\.ts|pb\.go|lock)|[._](gen|generated|pb2|pb2_grpc)\.\w+|(^|\/)(_?version\.py|\.pnp\.[\w.]+|go\.work(\.sum)?))$/;
const MARKERS = { virtualenv: 'pyvenv.cfg', cargo: '.rustc_info.json', cmake: 'CMakeCache.txt' } as const;
/** By a folder's name, what shows it to be theirs. */
const JVM_OUTPUT = new Map([
  ['target', ['maven-status']],
  ['build', ['classes/java', 'classes/kotlin', 'classes/groovy']],
  ['.gradle', ['buildOutputCleanup']],
]);
/** Never the user's work, even where no .gitignore says so. */
export const NEVER_WORK = ['node_modules', '__pycache__', '.venv', '.tox'].map((name) => `--exclude=${name}`);

/** For one ignored file or folder. */
const MOST_FILES = 500;
const MOST_BYTES = 64 * 2 ** 20;
/** A database in a file has to be written to, which only a copy allows. */
const MOST_BYTES_ALONE = 512 * 2 ** 20;
/** Build output is searched this far for keys. */
const MOST_SEARCHED = 50_000;

export async function listContents(origin: string, wanted: readonly string[]): Promise<Contents> {
  const { tracked, untracked, ignored: listed } = await listRepository(origin, '');
  const entries = outermost(listed).filter((entry) => path.posix.basename(entry) !== '__pycache__');
  const secrets = untracked.filter(isSecretFile);
  const ignored = entries.flatMap((entry) => describe(origin, entry, secrets) ?? []);
  return { work: [...tracked, ...untracked], ignored, secrets, requested: requestedPaths(origin, entries, wanted) };
}

/** Adds the secrets that it comes across to `secrets`. */
function describe(origin: string, entry: string, secrets: string[]): Ignored | undefined {
  const stats = entryAt(path.join(origin, entry));
  if (!stats || isJvmOutput(path.join(origin, entry))) return undefined;
  const kind = kindOf(origin, entry);
  const known = { path: entry, kind, isFolder: stats.isDirectory() };
  if (known.isFolder && kind !== 'build' && kind !== 'data') return { ...known, isLarge: true, holdsSecret: false };
  const files = known.isFolder ? filesIn(origin, entry, kind === 'build' ? MOST_SEARCHED : MOST_FILES) : [entry];
  const own = files.filter(isSecretFile);
  secrets.push(...own);
  const sizeOf = (file: string): number => entryAt(path.join(origin, file))?.size ?? 0;
  const isLarge = files.length > MOST_FILES || sumBy(files, sizeOf) > (known.isFolder ? MOST_BYTES : MOST_BYTES_ALONE);
  return { ...known, isLarge, holdsSecret: own.length > 0 };
}

/** Maven and Gradle build anew in the copy. Their folders hold the classes of sources that may be gone, and locks. */
function isJvmOutput(folder: string): boolean {
  const has = (name: string): boolean => fs.existsSync(path.join(folder, name));
  return JVM_OUTPUT.get(path.basename(folder))?.some(has) ?? false;
}

function kindOf(origin: string, entry: string): Ignored['kind'] {
  const marked = Object.entries(MARKERS).find(([, name]) => fs.existsSync(path.join(origin, entry, name)));
  if (marked) return marked[0] as keyof typeof MARKERS;
  if (PACKAGES.test(entry)) return 'packages';
  return BUILD_FOLDERS.test(entry) || BUILD_FILES.test(entry) ? 'build' : 'data';
}

/** Relative to `root`. It follows no link, and stops soon after `limit`. */
export function filesIn(root: string, folder: string, limit: number): string[] {
  const [files, folders] = [[] as string[], [folder]];
  for (const current of folders) {
    if (files.length > limit) break;
    for (const entry of entriesOf(path.join(root, current)))
      (entry.isDirectory() ? folders : files).push(path.posix.join(current, entry.name));
  }
  return files;
}

/** What has just been deleted, or is not ours to read, such as a container's volume, no test can read either. */
export function entriesOf(folder: string): fs.Dirent[] {
  try {
    fs.accessSync(folder, fs.constants.X_OK);
    return fs.readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    if (['ENOENT', 'EACCES', 'EPERM'].includes(errnoOf(error) ?? '')) return [];
    throw error;
  }
}

type Listing = Record<'tracked' | 'untracked' | 'ignored', string[]>;

/** Goes into submodules and nested repositories, which git lists as one entry each. */
async function listRepository(origin: string, folder: string): Promise<Listing> {
  const list = async (...flags: string[]): Promise<string[]> =>
    (await listFiles(path.join(origin, folder), ...flags)).map((entry) =>
      path.posix.join(folder, entry.replace(/\/$/, '')),
    );
  const others = ['--others', '--exclude-standard', ...NEVER_WORK];
  const [cached, untracked, ignored] = await Promise.all([
    list('--cached'),
    list(...others),
    list(...others, '--ignored', '--directory'),
  ]);
  const own: Listing = { tracked: [...new Set(cached)], untracked, ignored };
  const nested = [...own.tracked, ...untracked].filter((entry) => isRepository(path.join(origin, entry)));
  const all = [own, ...(await Promise.all(nested.map((entry) => listRepository(origin, entry))))];
  const joined = (key: keyof Listing): string[] => all.flatMap((listing) => listing[key]);
  return { tracked: joined('tracked'), untracked: joined('untracked'), ignored: joined('ignored') };
}

function isRepository(folder: string): boolean {
  return fs.existsSync(path.join(folder, '.git')) && fs.lstatSync(folder).isDirectory();
}

/** Each of `wanted` is a path, which may lie deep in an ignored folder, or a pattern in gitignore syntax. */
function requestedPaths(origin: string, ignored: string[], wanted: readonly string[]): string[] {
  const patterns = wanted.map((pattern) => path.posix.normalize(pattern)).filter((entry) => !entry.startsWith('../'));
  const rules = ignore({ ignorecase: false }).add(patterns);
  const matchesIn = (entry: string): string[] => {
    const isFolder = entryAt(path.join(origin, entry))?.isDirectory();
    if (rules.ignores(isFolder ? `${entry}/` : entry)) return [entry];
    if (
      !isFolder ||
      !patterns.some((pattern) => pattern.replace(/^\//, '').startsWith(`${entry}/`) || pattern.includes('**'))
    )
      return [];
    return entriesOf(path.join(origin, entry)).flatMap(({ name }) => matchesIn(`${entry}/${name}`));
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
