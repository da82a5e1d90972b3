import type { Command } from 'commander';
import { printable } from '../output/terminal.ts';
import { acceptFinding, claimFix } from '../setup/mark-finding.ts';
import { ACCEPTED_FILE } from '../store/marks.ts';
import { resolveCommit } from '../system/git.ts';
import { jsonFlag, projectOf, snapshotOf } from './flags.ts';
import { printResult } from './results.ts';

/**
 * What `heal mark accept --json` and `heal mark fix --json` print.
 * @document mark
 */
export type MarkDocument = { version: 1; finding_id: string } & (
  { action: 'accept'; reason: string; path: string } | { action: 'fix'; commit_sha: string }
);

export function define(command: Command): void {
  const subcommand = (name: string, summary: string): Command =>
    command
      .command(name)
      .description(summary)
      .requiredOption('--finding-id <id>', 'such as coverage_pct:src/cart.ts:*', withoutHash)
      .addOption(jsonFlag());

  subcommand('accept', 'Take a finding out of the queue, for the whole team')
    .requiredOption('--reason <text>', 'why it can stay as it is')
    .action(async (flags: { findingId: string; reason: string; json?: boolean }) => {
      const project = projectOf(command);
      acceptFinding(project, await snapshotOf(project), flags.findingId, flags.reason);
      printResult(
        flags,
        { version: 1, action: 'accept', finding_id: flags.findingId, reason: flags.reason, path: ACCEPTED_FILE },
        render,
      );
    });

  subcommand('fix', 'Claim that a commit fixed a finding; heal says so if it returns')
    .requiredOption('--commit-sha <sha>', 'the commit that fixed it')
    .action(async (flags: { findingId: string; commitSha: string; json?: boolean }) => {
      const project = projectOf(command);
      const sha = await resolveCommit(project.repository.root, flags.commitSha);
      claimFix(project, await snapshotOf(project), flags.findingId, sha);
      printResult(flags, { version: 1, action: 'fix', finding_id: flags.findingId, commit_sha: sha }, render);
    });
}

/** The Rust tool's ids end in a hash, and its users' scripts may still hold them. */
function withoutHash(id: string): string {
  return id.replace(/^(.+:.+:.+):[0-9a-f]{16}$/, '$1');
}

function render(document: MarkDocument): string {
  const id = printable(document.finding_id);
  return document.action === 'accept'
    ? `Accepted ${id}. Commit ${document.path} to share that; delete its entry there to undo it.`
    : `Noted that ${document.commit_sha.slice(0, 7)} fixes ${id}. If it returns, \`heal status\` shows it as regressed.`;
}
