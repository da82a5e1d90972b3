// Serves the refresh requests of the repository in the current folder, one at a time.
import { openProject } from '../config/project.ts';
import { takeSnapshot } from '../indexer/take-snapshot.ts';
import { isRefreshApproved } from '../store/approvals.ts';
import { stateFile, writeState } from '../store/state.ts';
import { writeAtomically } from '../system/files.ts';
import { tryLock } from '../system/lock.ts';
import { runShell } from '../system/process.ts';
import { type Repository, findRepository } from '../system/repository.ts';
import { REFRESH_VARIABLE, type RefreshOutcome, hasRefreshRequest, refreshLog, takeRefreshRequest } from './refresh.ts';

/** A command that waits for ever, such as a runner in watch mode, would otherwise block every later refresh. */
const LONGEST_MS = 60 * 60 * 1000;

async function serve(repository: Repository): Promise<void> {
  // A request that arrives while the holder lets go is seen by the holder's next look.
  while (hasRefreshRequest(repository)) {
    const { release } = tryLock(stateFile(repository, 'refresh.lock'));
    if (!release) return;
    const command = takeRefreshRequest(repository);
    if (command !== undefined && isRefreshApproved(repository, command)) await refresh(repository, command);
    release();
  }
}

async function refresh(repository: Repository, command: string): Promise<void> {
  writeState(repository, 'refresh', { command } satisfies RefreshOutcome);
  const options = { cwd: repository.root, env: { [REFRESH_VARIABLE]: '1' }, timeoutMs: LONGEST_MS };
  const { exitCode, timedOut, stdout, stderr } = await runShell(command, options);
  writeAtomically(refreshLog(repository), stdout + stderr);
  const outcome: RefreshOutcome = { command, result: { exit_code: exitCode, timed_out: timedOut } };
  writeState(repository, 'refresh', outcome);
  try {
    // Pins the new report to today's files, and spares the next commit from reading it.
    await takeSnapshot(openProject(repository.root));
  } catch {
    // The next command meets the same fault, and has somebody to tell.
  }
}

void serve(findRepository('.'));
