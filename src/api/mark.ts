import { acceptFinding, claimFix } from '../setup/mark-finding.ts';
import { ACCEPTED_FILE } from '../store/marks.ts';
import { resolveCommit } from '../system/git.ts';
import { type ApiCall, runInProject, snapshotOf } from './call.ts';

/**
 * What `heal mark accept --json` and `heal mark fix --json` print.
 * @document mark
 */
export type MarkDocument = { version: 1; finding_id: string } & (
  { action: 'accept'; reason: string; path: string } | { action: 'fix'; commit_sha: string }
);

export function markAccept(
  given: ApiCall,
  { findingId, reason }: { findingId: string; reason: string },
): Promise<MarkDocument> {
  return runInProject(given, async (call, project) => {
    acceptFinding(project, await snapshotOf(call, project), findingId, reason);
    return { version: 1, action: 'accept', finding_id: findingId, reason, path: ACCEPTED_FILE };
  });
}

export function markFix(
  given: ApiCall,
  { findingId, commitSha }: { findingId: string; commitSha: string },
): Promise<MarkDocument> {
  return runInProject(given, async (call, project) => {
    const sha = await resolveCommit(project.repository.root, commitSha);
    claimFix(project, await snapshotOf(call, project), findingId, sha);
    return { version: 1, action: 'fix', finding_id: findingId, commit_sha: sha };
  });
}
