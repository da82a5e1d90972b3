import fs from 'node:fs';
import { errnoOf } from './errors.ts';
import { readTextIfPresent, readTextOrEmpty, writeAtomically } from './files.ts';
import { isRunning } from './is-running.ts';
import { onExit } from './on-exit.ts';
import { throwIfEnded } from './scope.ts';

/** Either the way to release the lock, or the process that holds it. */
export type Lock = { release: () => void; holder?: never } | { release?: never; holder: number };

/** Never waits. The lock of a process that was killed is taken over. */
export function tryLock(file: string): Lock {
  throwIfEnded();
  const claim = `${file}.${process.pid}`;
  writeAtomically(claim, identityOf(process.pid));
  try {
    while (!tryLink(claim, file)) {
      const identity = readTextIfPresent(file);
      if (identity === undefined && !fs.existsSync(file)) continue;
      const holder = parseInt(identity ?? '', 10);
      if (holder > 0 && isRunning(holder) && identityOf(holder) === identity) return { holder };
      fs.rmSync(file, { force: true, recursive: true });
    }
  } finally {
    fs.rmSync(claim, { force: true });
  }
  let isHeld = true;
  const release = (): void => {
    // By a second time, the file may be another call's.
    if (isHeld) fs.rmSync(file, { force: true });
    isHeld = false;
    withdraw();
  };
  const withdraw = onExit(release);
  return { release };
}

/** A link appears with its content, and only where there is none yet. Some file systems can only copy. */
function tryLink(claim: string, lock: string): boolean {
  try {
    try {
      fs.linkSync(claim, lock);
    } catch (error) {
      if (errnoOf(error) === 'EEXIST') throw error;
      fs.copyFileSync(claim, lock, fs.constants.COPYFILE_EXCL);
    }
    return true;
  } catch (error) {
    if (errnoOf(error) === 'EEXIST') return false;
    throw error;
  }
}

/** Process ids are used again, so where the system tells when a process started, that is part of who it is. */
function identityOf(pid: number): string {
  const stat = readTextOrEmpty(`/proc/${pid}/stat`);
  const [state, ...fields] = stat.replace(/^.*\) /s, '').split(' ');
  const START_TIME = 18;
  return state === 'Z' ? 'ended' : `${pid} ${fields[START_TIME] ?? ''}`;
}
