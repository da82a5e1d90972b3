import type { Command } from 'commander';
import { type MarkDocument, markAccept, markFix } from '../api/mark.ts';
import { printable } from '../output/terminal.ts';
import { printResult } from './console.ts';
import { callOf, jsonFlag } from './flags.ts';

export function define(command: Command): void {
  const subcommand = (name: string, summary: string): Command =>
    command
      .command(name)
      .description(summary)
      .requiredOption('--finding-id <id>', 'such as coverage_pct:src/cart.ts:*', withoutHash)
      .addOption(jsonFlag());

  subcommand('accept', 'Stop listing a finding, for the whole team')
    .requiredOption('--reason <text>', 'why it can stay as it is')
    .action(async (flags: { findingId: string; reason: string; json?: boolean }) => {
      printResult(flags, await markAccept(callOf(command), flags), render);
    });

  subcommand('fix', 'Claim that a commit fixed a finding; heal says so if it returns')
    .requiredOption('--commit-sha <sha>', 'the commit that fixed it')
    .action(async (flags: { findingId: string; commitSha: string; json?: boolean }) => {
      printResult(flags, await markFix(callOf(command), flags), render);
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
