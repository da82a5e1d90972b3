import { spawn, spawnSync } from 'node:child_process';
import type { Socket } from 'node:net';
import { onExit } from './on-exit.ts';

export const HAS_PROCESS_GROUPS = process.platform !== 'win32';

/** Each line names the live groups. The input closes when heal dies, even of a SIGKILL that no handler sees. */
const WATCHDOG = 'while read -r line; do live=$line; done; for group in $live; do kill -s KILL -- "-$group"; done';

const live = new Set<number>();
let watchdog: Socket | undefined;

/** Sees to it that the group which `pid` leads does not outlive heal. The function that is returned ends it now. */
export function superviseGroup(pid: number): () => void {
  const end = (): void => {
    if (!live.delete(pid)) return;
    killGroup(pid);
    tellWatchdog();
    withdraw();
  };
  const withdraw = onExit(end);
  live.add(pid);
  tellWatchdog();
  return end;
}

function killGroup(pid: number): void {
  try {
    if (HAS_PROCESS_GROUPS) process.kill(-pid, 'SIGKILL');
    else spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { stdio: 'ignore' });
  } catch {
    // Every member has ended already.
  }
}

function tellWatchdog(): void {
  if (!HAS_PROCESS_GROUPS) return;
  watchdog ??= startWatchdog();
  watchdog.write(`${[...live].join(' ')}\n`);
}

function startWatchdog(): Socket {
  const child = spawn('/bin/sh', ['-c', WATCHDOG], { cwd: '/', detached: true, stdio: ['pipe', 'ignore', 'ignore'] });
  child.on('error', () => undefined).unref();
  return (child.stdin as Socket).on('error', () => undefined).unref();
}
