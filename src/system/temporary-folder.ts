import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { isRunning } from './is-running.ts';
import { onExit } from './on-exit.ts';
import { toRepoPath } from './paths.ts';

export interface TemporaryFolder {
  path: string;
  remove(): void;
}

/** A private folder outside the tree at `root`. It goes when heal ends; after a SIGKILL, the next heal removes it. */
export function createTemporaryFolder(root: string): TemporaryFolder {
  const usual = fs.realpathSync(os.tmpdir());
  const parent = toRepoPath(root, usual) === undefined ? usual : fs.realpathSync('/tmp');
  const prefix = `heal-${processSpace()}-`;
  removeAbandoned(parent, prefix);
  const folder = fs.mkdtempSync(path.join(parent, `${prefix}${process.pid}-`));
  const remove = (): void => {
    removeFolder(folder);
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

const swept = new Set<string>();

function removeAbandoned(parent: string, prefix: string): void {
  if (swept.has(parent)) return;
  swept.add(parent);
  for (const name of fs.readdirSync(parent).filter((entry) => entry.startsWith(prefix))) {
    if (!isRunning(parseInt(name.slice(prefix.length), 10))) removeFolder(path.join(parent, name));
  }
}

function removeFolder(folder: string): void {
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
