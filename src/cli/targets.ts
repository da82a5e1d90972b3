import type { Command } from 'commander';
import { type TargetsInput, firstTargets, targets } from '../api/targets.ts';
import { renderTargets } from '../output/targets.ts';
import { clearingProgress, printJson, printResult } from './console.ts';
import { callOf, jsonFlag, positiveInteger, refreshFlag } from './flags.ts';

type Flags = TargetsInput & { all?: boolean; json?: boolean };

const LISTED_BY_DEFAULT = 10;

export function define(command: Command): void {
  command
    .argument('[scopes...]', 'paths, finding ids, or PATH:SYMBOL to see a function with its gaps and history')
    .option('--top <n>', `list this many (default: ${LISTED_BY_DEFAULT})`, positiveInteger)
    .option('--all', 'list every target, and the gaps that heal sets aside as not worth a test')
    .option('--changed', 'only functions changed on this branch or in the working tree')
    .option('--base <ref>', 'only functions changed since the merge base with this ref')
    .addOption(refreshFlag())
    .addOption(jsonFlag())
    .action((scopes: string[], flags: Flags) => run(command, scopes, flags));
}

async function run(command: Command, scopes: string[], flags: Flags): Promise<void> {
  if (flags.json) return printJson(await clearingProgress(targets(callOf(command), { ...flags, scopes })));
  const top = flags.top ?? (flags.all ? Infinity : LISTED_BY_DEFAULT);
  const { document, whole } = await clearingProgress(firstTargets(callOf(command), { ...flags, scopes, top }));
  const narrowing = [
    scopes.length > 0 && `in ${scopes.join(', ')}`,
    (flags.changed || flags.base) && 'that you changed',
  ];
  const narrowedTo = narrowing.filter(Boolean).join(' ') || undefined;
  printResult(flags, document, (_, palette) => renderTargets(document, { top, narrowedTo, whole }, palette));
}
