// `post_commit_refresh`. A commit leaves a request; a detached runner takes the lock and serves requests until none is left.
import fs from 'node:fs';
import type { Project } from '../config/project.ts';
import { isCoverageOn } from '../indexer/measure.ts';
import { isRefreshApproved } from '../store/approvals.ts';
import { readState, stateFile, writeState } from '../store/state.ts';
import { startDetached } from '../system/detached.ts';
import type { Repository } from '../system/repository.ts';

export interface RefreshOutcome {
  command: string;
  /** Absent while it runs, and for good if its runner was killed. */
  result?: { exit_code: number | null; timed_out: boolean };
}

/** Set while the command runs, so that a commit which it makes cannot start it again without end. */
export const REFRESH_VARIABLE = 'HEAL_REFRESHING';

export function refreshCommand(project: Project): string | undefined {
  return isCoverageOn(project) ? project.config.features.test.coverage.post_commit_refresh : undefined;
}

/** Returns at once. Does nothing unless this clone's user approved the configured text. */
export function startApprovedRefresh(project: Project): void {
  const { repository } = project;
  const command = refreshCommand(project);
  if (command === undefined || process.env[REFRESH_VARIABLE] || !isRefreshApproved(repository, command)) return;
  writeState(repository, 'refresh-request', { command });
  startDetached('refresh', repository.root);
}

export function hasRefreshRequest(repository: Repository): boolean {
  return fs.existsSync(stateFile(repository, 'refresh-request.json'));
}

/** The command that the newest commit asked for. Requests that arrive before it starts are served by the same run. */
export function takeRefreshRequest(repository: Repository): string | undefined {
  const request = readState<{ command: string }>(repository, 'refresh-request');
  fs.rmSync(stateFile(repository, 'refresh-request.json'), { force: true });
  return request?.command;
}

export function lastRefresh(repository: Repository): RefreshOutcome | undefined {
  return readState<RefreshOutcome>(repository, 'refresh');
}

export function refreshLog(repository: Repository): string {
  return stateFile(repository, 'refresh.log');
}
