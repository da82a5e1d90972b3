import fs from 'node:fs';
import path from 'node:path';
import type { VetDocument } from '../output/vet.ts';
import { HealError } from '../system/errors.ts';
import { decodeText, statIfPresent } from '../system/files.ts';
import { toRepoPath } from '../system/paths.ts';
import { type ApiCall, projectOf, rootOf, runCall } from './call.ts';

export const REPAIR_CATEGORIES = [
  'assertion',
  'import',
  'setup',
  'timeout',
  'stale-selector',
  'type',
  'flaky',
  'source-bug',
];

/** Either two files or `base`. */
export interface VetInput {
  before?: string;
  after?: string;
  /** The failure that the edit repairs. */
  category?: string;
  base?: string;
}

export function vet(given: ApiCall, input: VetInput): Promise<VetDocument> {
  return runCall(given, (call) => judge(call, input));
}

async function judge(call: ApiCall, { before, after, base, category }: VetInput): Promise<VetDocument> {
  if (base !== undefined && before === undefined) {
    const { vetSince } = await import('../verify/vet/base/vet-since.ts');
    return { version: 1, ...(await vetSince(projectOf(call), base)) };
  }
  if (base !== undefined || before === undefined || after === undefined) {
    throw new HealError(
      'usage',
      'heal vet takes either two files or --base.',
      'Run `heal vet BEFORE AFTER` or `heal vet --base REF`.',
    );
  }
  const [old, now] = [readArgument(call, before), readArgument(call, after)];
  const { vetRepair } = await import('../verify/vet/repair.ts');
  const change = { path: now.path, formerPath: old.path, before: old.text, after: now.text };
  return { version: 1, ...(await vetRepair([change], { category })), waived: [], files: 1 };
}

/** The two files need no repository, and either may be a pipe, as in `<(git show HEAD:a.test.ts)`. */
function readArgument(call: ApiCall, typed: string): { path: string; text: string } {
  const file = path.resolve(call.folder, typed);
  const stats = statIfPresent(file);
  if (!stats) throw new HealError('no_such_path', `${typed} does not exist.`, 'Check the spelling.');
  if (stats.isDirectory())
    throw new HealError('no_such_path', `${typed} is a folder.`, 'Name two files, or use --base.');
  return { path: toRepoPath(rootOrFolder(call), file) ?? typed, text: decodeText(fs.readFileSync(file), file) };
}

function rootOrFolder(call: ApiCall): string {
  try {
    return rootOf(call);
  } catch (error) {
    if (error instanceof HealError && error.code === 'not_a_repository') return path.resolve(call.folder);
    throw error;
  }
}
