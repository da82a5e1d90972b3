import { spawn } from 'node:child_process';
import { childEnvironment } from './environment.ts';
import { HealError, errnoOf, toHealError } from './errors.ts';
import { perCall, supervised } from './scope.ts';

export interface GitOptions {
  input?: string | Uint8Array;
  /** Exit codes that are answers, besides 0. `git config --get` exits 1 for an unset key. */
  answers?: readonly number[];
}

/** The first whose `rev-parse` takes `--end-of-options`. */
const OLDEST_GIT = '2.30';

/** With these, `git log` prints the same under any user configuration. */
export const NEUTRAL_LOG_FLAGS = ['--no-show-signature', '--no-follow', '--no-notes', '--root', '--encoding=UTF-8'];

/** The same for the list of changed files in `log`, `diff` and `diff-tree`. */
export const NEUTRAL_DIFF_FLAGS = [
  '--no-color',
  '--no-relative',
  '--no-ext-diff',
  '--no-abbrev',
  '--ignore-submodules=none',
  '-l1000',
  '-O/dev/null',
];

/** The same for patch text. */
export const NEUTRAL_PATCH_FLAGS = [
  ...NEUTRAL_DIFF_FLAGS,
  '--src-prefix=a/',
  '--dst-prefix=b/',
  '--inter-hunk-context=0',
  '--diff-algorithm=myers',
  '--indent-heuristic',
  '--full-index',
  '--submodule=short',
  '--no-textconv',
  '--text',
];

const gitEnvironment = perCall((): NodeJS.ProcessEnv => ({
  ...childEnvironment(),
  GIT_DIFF_OPTS: undefined,
  GIT_GLOB_PATHSPECS: undefined,
  GIT_ICASE_PATHSPECS: undefined,
  GIT_LITERAL_PATHSPECS: '1',
  // Reading never takes the user's index lock, reaches the network or asks for a password.
  GIT_OPTIONAL_LOCKS: '0',
  GIT_NO_LAZY_FETCH: '1',
  GIT_ALLOW_PROTOCOL: 'none',
  GIT_TERMINAL_PROMPT: '0',
  // Into a pipe, git otherwise flushes after every commit.
  GIT_FLUSH: '0',
  LC_ALL: 'C',
}));

/** Runs git in `cwd` and gives its stdout. Pathspecs are literal. Anything that runs the user's hooks needs `runProcess`. */
export async function gitBytes(cwd: string, args: readonly string[], options: GitOptions = {}): Promise<Buffer> {
  const { code, stdout, stderr } = await supervised((ended) => spawnGit(cwd, args, options, ended));
  if (code === 0 || options.answers?.includes(code ?? -1)) return Buffer.concat(stdout);
  const tooOld = args[0] === 'version' ? undefined : await gitTooOld(cwd);
  throw tooOld ?? gitFailure(args, Buffer.concat(stderr).toString());
}

function spawnGit(
  cwd: string,
  args: readonly string[],
  options: GitOptions,
  ended?: AbortSignal,
): Promise<{ code: number | null; stdout: Buffer[]; stderr: Buffer[] }> {
  return new Promise((resolve, reject) => {
    const child = spawn('git', ['-c', 'core.quotePath=false', ...args], {
      cwd,
      env: gitEnvironment(),
      stdio: [options.input === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe'],
      windowsHide: true,
      signal: ended,
    });
    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    child.stdout?.on('data', (chunk: Buffer) => stdout.push(chunk));
    child.stderr?.on('data', (chunk: Buffer) => stderr.push(chunk));
    // When git stops reading early, its exit code tells why.
    child.stdin?.on('error', () => undefined).end(options.input);
    child.on('error', (error) => ended?.aborted || reject(errnoOf(error) === 'ENOENT' ? gitMissing(error) : error));
    child.on('close', (code) => resolve({ code, stdout, stderr }));
  });
}

export async function git(cwd: string, args: readonly string[], options?: GitOptions): Promise<string> {
  return (await gitBytes(cwd, args, options)).toString();
}

/** The fields of `-z` output. */
export function splitFields(output: string): string[] {
  return output.split('\0').slice(0, -1);
}

/** What `git ls-files` lists with these flags. */
export async function listFiles(cwd: string, ...flags: string[]): Promise<string[]> {
  return splitFields(await git(cwd, ['ls-files', '-z', ...flags]));
}

/** What a ref names. Empty when there is none, as with HEAD before the first commit. */
export async function idOfRef(cwd: string, ref: string): Promise<string> {
  return (await git(cwd, ['rev-parse', '--verify', '--quiet', ref], { answers: [1] })).trim();
}

/** The full id of the commit that the user named. */
export async function resolveCommit(cwd: string, ref: string): Promise<string> {
  const args = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`];
  const sha = (await git(cwd, args, { answers: [1] })).trim();
  if (sha !== '') return sha;
  const tooOld = await gitTooOld(cwd);
  if (tooOld) throw tooOld;
  const isBranchName = /^(?!HEAD|[0-9a-f]{7,}$)[\w.-]+$/.test(ref);
  const hint = `Check the spelling, or fetch it with \`${await fetchOfAll(cwd)}\`.`;
  const afterwards = isBranchName ? ` A fetched branch is called origin/${ref}.` : '';
  throw new HealError('unknown_ref', `There is no commit called ${ref} in this clone.`, hint + afterwards);
}

/** A shallow clone also follows one branch only, so `--unshallow` alone would not bring the others. */
export async function fetchOfAll(cwd: string): Promise<string> {
  const isShallow = (await git(cwd, ['rev-parse', '--is-shallow-repository'])).trim() === 'true';
  return `git fetch ${isShallow ? '--unshallow ' : ''}origin '+refs/heads/*:refs/remotes/origin/*'`;
}

/** Asked only once something has failed, so that no command that works pays for it. */
async function gitTooOld(cwd: string): Promise<HealError | undefined> {
  const version = /\d+\.\d+/.exec(await git(cwd, ['version']).catch(() => ''))?.[0] ?? OLDEST_GIT;
  if (version.localeCompare(OLDEST_GIT, 'en', { numeric: true }) >= 0) return undefined;
  return new HealError(
    'git_too_old',
    `This needs git ${OLDEST_GIT} or later, and PATH has ${version}.`,
    'Upgrade git.',
  );
}

function gitMissing(cause: Error): HealError {
  return new HealError('git_missing', 'This needs git, which is not on PATH.', 'Install git.', { cause });
}

function gitFailure(args: readonly string[], stderr: string): HealError {
  const full = /.*(No space left on device|Disk quota exceeded|Out of diskspace).*/i.exec(stderr)?.[0];
  if (full) return toHealError(Object.assign(new Error(full), { code: 'ENOSPC' }));
  const lines = stderr.trim().split('\n');
  const cause = lines.find((line) => /^(fatal|error): /.test(line)) ?? lines[0];
  const trust = /git config --global --add safe\.directory .*/.exec(stderr)?.[0];
  const check = /unable to read|bad object|is corrupt/.test(stderr)
    ? 'The clone is damaged: `git fsck` says how, and a fresh clone fixes it.'
    : 'Check the repository with `git status`.';
  const hint = trust ? `If you trust this checkout, run: ${trust}` : check;
  return new HealError('git_failed', `git ${args.find((arg) => /^[a-z-]{3,}$/.test(arg))} failed: ${cause}`, hint);
}
