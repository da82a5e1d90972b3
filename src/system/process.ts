import { type ChildProcess, spawn } from 'node:child_process';
import type { Readable } from 'node:stream';
import { currentSignal } from './cancellation.ts';
import { childEnvironment } from './environment.ts';
import { HealError, errnoOf } from './errors.ts';
import { HAS_PROCESS_GROUPS, superviseGroup } from './process-groups.ts';
import { currentScope, never, supervised, throwIfEnded } from './scope.ts';
import { LONGEST_TIMER_MS } from './time-budget.ts';

export interface ProcessOptions {
  cwd: string;
  /** Laid over the user's environment. `undefined` takes a variable out. */
  env?: NodeJS.ProcessEnv;
  input?: string;
  timeoutMs?: number;
  /** How many characters of each stream are kept. Past that, the middle is dropped. */
  outputLimit?: number;
  /** Sees all of stdout as it arrives, whatever the limit. */
  onStdout?: (text: string) => void;
  /** Keeps heal's terminal, and leaves alone what the program starts in the background: for `git commit`, or a service. */
  attached?: boolean;
  /** Opens Node's message channel to the child. */
  ipc?: boolean;
}

export interface ProcessResult {
  /** Null when a signal or the time limit ended it. */
  exitCode: number | null;
  timedOut: boolean;
  stdout: string;
  stderr: string;
}

export interface RunningProcess {
  child: ChildProcess;
  /** Rejects with `program_missing` when there is no such program, and with the signal's reason when it is cancelled. */
  finished: Promise<ProcessResult>;
  /** Ends the program and everything that it started. */
  stop(): void;
}

const DEFAULT_OUTPUT_LIMIT = 1_000_000;
/** How long a descendant that left the group may keep the pipes open. */
const PIPE_GRACE_MS = 500;

/** Runs a program to its end. Nothing that it started is left running, and a failure is a result, not an error. */
export async function runProcess(
  program: string,
  args: readonly string[],
  options: ProcessOptions,
): Promise<ProcessResult> {
  if (currentScope()?.ended.aborted) return never();
  const { child, finished } = startProcess(program, args, options);
  child.stdin?.end(options.input);
  return finished;
}

/** The same for a command line that the user wrote. */
export function runShell(command: string, options: ProcessOptions): Promise<ProcessResult> {
  return runProcess(HAS_PROCESS_GROUPS ? '/bin/sh' : 'sh', ['-c', command], options);
}

/** Starts a program that the caller talks to; its stdin stays open. */
export function startProcess(program: string, args: readonly string[], options: ProcessOptions): RunningProcess {
  const signal = options.attached ? undefined : currentSignal();
  signal?.throwIfAborted();
  throwIfEnded();
  const child = spawn(program, args, {
    cwd: options.cwd,
    env: { ...childEnvironment(), PWD: options.cwd, ...options.env },
    stdio: options.ipc ? ['pipe', 'pipe', 'pipe', 'ipc'] : 'pipe',
    detached: HAS_PROCESS_GROUPS && !options.attached,
    windowsHide: true,
  });
  // A program need not read its input.
  child.stdin?.on('error', () => undefined);
  const stop = child.pid && !options.attached ? superviseGroup(child.pid) : (): void => void child.kill('SIGKILL');
  signal?.addEventListener('abort', stop);
  const finished = supervised(() => resultOf(child, stop, options)).finally(() => {
    signal?.removeEventListener('abort', stop);
    signal?.throwIfAborted();
  });
  return { child, stop, finished };
}

function resultOf(child: ChildProcess, stop: () => void, options: ProcessOptions): Promise<ProcessResult> {
  const { timeoutMs = Infinity, outputLimit = DEFAULT_OUTPUT_LIMIT } = options;
  const stdout = capture(child.stdout, outputLimit, options.onStdout);
  const stderr = capture(child.stderr, outputLimit);
  let timedOut = false;
  const endForTime = (): void => {
    timedOut = true;
    stop();
  };
  let timer = setTimeout(endForTime, Math.min(timeoutMs, LONGEST_TIMER_MS));
  return new Promise((resolve, reject) => {
    child.on('error', (error) => {
      clearTimeout(timer);
      reject(errnoOf(error) === 'ENOENT' ? programMissing(child.spawnfile, error) : error);
    });
    child.on('exit', () => {
      clearTimeout(timer);
      stop();
      timer = setTimeout(() => setImmediate(() => child.stdio.forEach((pipe) => pipe?.destroy())), PIPE_GRACE_MS);
    });
    child.on('close', (exitCode) => {
      clearTimeout(timer);
      resolve({ exitCode, timedOut, stdout: stdout(), stderr: stderr() });
    });
  });
}

/** Keeps the start and the end of a stream, where the cause and the verdict are. */
function capture(stream: Readable | null, limit: number, listener?: (text: string) => void): () => string {
  const half = Math.ceil(limit / 2);
  let kept = '';
  const cut = (): string =>
    kept.length > limit ? `${kept.slice(0, half)}\n[output left out]\n${kept.slice(-half)}` : kept;
  stream?.setEncoding('utf8').on('data', (text: string) => {
    listener?.(text);
    kept += text;
    if (kept.length > limit * 4) kept = cut();
  });
  return cut;
}

export function programMissing(program: string, cause?: Error): HealError {
  return new HealError('program_missing', `${program} was not found.`, `Install it, or put it on PATH.`, { cause });
}
