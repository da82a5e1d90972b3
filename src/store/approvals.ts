import type { Repository } from '../system/repository.ts';
import { readState, writeState } from './state.ts';

interface Approvals {
  post_commit_refresh?: string;
}

/** The user answers once for a clone, so its linked worktrees share the answer. */
function clone(repository: Repository): Repository {
  return { ...repository, gitDir: repository.commonDir };
}

/** Whether this clone's user agreed to run exactly this text after each commit. */
export function isRefreshApproved(repository: Repository, command: string): boolean {
  return readState<Approvals>(clone(repository), 'approvals')?.post_commit_refresh === command;
}

/** Replaces any earlier approval; `undefined` withdraws it. */
export function setApprovedRefresh(repository: Repository, command: string | undefined): void {
  writeState(clone(repository), 'approvals', { post_commit_refresh: command } satisfies Approvals);
}
