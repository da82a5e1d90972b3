import fs from 'node:fs';
import path from 'node:path';
import type { Command } from 'commander';
import { type VetDocument, renderVet } from '../output/vet.ts';
import { HealError } from '../system/errors.ts';
import { decodeText, statIfPresent } from '../system/files.ts';
import { toRepoPath } from '../system/paths.ts';
import { findRepository } from '../system/repository.ts';
import { choice, jsonFlag, projectOf, startFolder } from './flags.ts';
import { printResult } from './results.ts';

const CATEGORIES = ['assertion', 'import', 'setup', 'timeout', 'stale-selector', 'type', 'flaky', 'source-bug'];

interface Flags {
  base?: string;
  category?: string;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('[before]', 'a test file as it failed')
    .argument('[after]', 'the same file, repaired')
    .option('--base <ref>', 'judge every test that has changed since this commit')
    .addOption(choice('--category <category>', 'the failure that the edit repairs', CATEGORIES).conflicts('base'))
    .addOption(jsonFlag())
    .action(async (before: string | undefined, after: string | undefined, flags: Flags) => {
      const document = await vet(command, [before, after], flags);
      printResult(flags, document, renderVet);
      const isSound = document.verdict !== 'reject' && document.reports.every(({ rule }) => rule !== 'unchecked');
      const passes = flags.base === undefined ? document.verdict === 'accept' : isSound;
      if (!passes) process.exitCode = 1;
    });
}

async function vet(
  command: Command,
  [before, after]: (string | undefined)[],
  { base, category }: Flags,
): Promise<VetDocument> {
  if (base !== undefined && before === undefined) {
    const { vetSince } = await import('../verify/vet/base/vet-since.ts');
    return { version: 1, ...(await vetSince(projectOf(command), base)) };
  }
  if (base !== undefined || before === undefined || after === undefined) {
    throw new HealError(
      'usage',
      'heal vet takes either two files or --base.',
      'Run `heal vet BEFORE AFTER` or `heal vet --base REF`.',
    );
  }
  const [old, now] = [readArgument(command, before), readArgument(command, after)];
  const { vetRepair } = await import('../verify/vet/repair.ts');
  const change = { path: now.path, formerPath: old.path, before: old.text, after: now.text };
  return { version: 1, ...(await vetRepair([change], { category })), waived: [], files: 1 };
}

/** The two files need no repository, and either may be a pipe, as in `<(git show HEAD:a.test.ts)`. */
function readArgument(command: Command, typed: string): { path: string; text: string } {
  const file = path.resolve(startFolder(command), typed);
  const stats = statIfPresent(file);
  if (!stats) throw new HealError('no_such_path', `${typed} does not exist.`, 'Check the spelling.');
  if (stats.isDirectory())
    throw new HealError('no_such_path', `${typed} is a folder.`, 'Name two files, or use --base.');
  return { path: toRepoPath(rootOf(command), file) ?? typed, text: decodeText(fs.readFileSync(file), file) };
}

function rootOf(command: Command): string {
  try {
    return findRepository(startFolder(command)).root;
  } catch (error) {
    if (error instanceof HealError && error.code === 'not_a_repository') return path.resolve(startFolder(command));
    throw error;
  }
}
