import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { isRunning } from './is-running.ts';
import { onExit } from './on-exit.ts';
import { toRepoPath } from './paths.ts';
import { currentScope, perCall, throwIfEnded, waitFor } from './scope.ts';

export interface TemporaryFolder {
  path: string;
  remove(): void;
}

/** A private folder outside the tree at `root`, or in `within`. It goes when the call ends; after a SIGKILL, the next heal removes it. */
export function createTemporaryFolder(root: string, within?: string): TemporaryFolder {
  throwIfEnded();
  const usual = fs.realpathSync(os.tmpdir());
  const parent = within ?? (toRepoPath(root, usual) === undefined ? usual : fs.realpathSync('/tmp'));
  const prefix = `heal-${processSpace()}-`;
  removeAbandoned(parent, prefix);
  const folder = fs.mkdtempSync(path.join(parent, `${prefix}${process.pid}-`));
  const remove = (): void => {
    (within ? removeFolder : removeSoon)(folder);
    withdraw();
  };
  const withdraw = onExit(remove);
  return { path: folder, remove };
}

/** A process id means something only to the same user on the same host and in the same container. */
function processSpace(): string {
  const namespace = fs.existsSync('/proc/self/ns/pid') ? fs.readlinkSync('/proc/self/ns/pid') : '';
  return createHash('sha256').update(`${os.hostname()} ${namespace} ${process.getuid?.()}`).digest('hex').slice(0, 8);
}

const swept = perCall(() => new Set<string>());

function removeAbandoned(parent: string, prefix: string): void {
  if (swept().has(parent)) return;
  swept().add(parent);
  for (const name of fs.readdirSync(parent).filter((entry) => entry.startsWith(prefix))) {
    if (!isRunning(parseInt(name.slice(prefix.length), 10))) removeSoon(path.join(parent, name));
  }
}

/** Tests leave read-only folders behind. Neither command follows a link. */
const REMOVAL = 'rm -rf "$1" || { chmod -R u+rwx "$1"; rm -rf "$1"; }';
let patienceMs = 700;

/** A large copy takes minutes to delete, so a process that is about to end leaves most of that to the background. */
function removeSoon(folder: string): void {
  const start = performance.now();
  const remover = spawn('/bin/sh', ['-c', REMOVAL, 'sh', folder], { cwd: '/', detached: true, stdio: 'ignore' });
  remover.on('error', () => removeFolder(folder));
  if (currentScope()) return void waitFor(once(remover, 'exit'));
  remover.unref();
  const clock = new Int32Array(new SharedArrayBuffer(4));
  while (fs.existsSync(folder) && performance.now() - start < patienceMs) Atomics.wait(clock, 0, 0, 2);
  if (fs.existsSync(folder)) patienceMs /= 2;
}

export function removeFolder(folder: string): void {
  const options = { recursive: true, force: true, maxRetries: 3 };
  try {
    try {
      fs.rmSync(folder, options);
    } catch {
      unlock(folder);
      fs.rmSync(folder, options);
    }
  } catch {
    // The next run tries again.
  }
}

/** Tests leave read-only folders behind, and Go's module cache is made of them. */
function unlock(folder: string): void {
  fs.chmodSync(folder, 0o700);
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) unlock(path.join(folder, entry.name));
  }
}
