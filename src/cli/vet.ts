import type { Command } from 'commander';
import { REPAIR_CATEGORIES, type VetInput, vet } from '../api/vet.ts';
import { renderVet } from '../output/vet.ts';
import { printResult } from './console.ts';
import { callOf, choice, jsonFlag } from './flags.ts';

export function define(command: Command): void {
  command
    .argument('[before]', 'a test file before the edit')
    .argument('[after]', 'the same file after the edit')
    .option('--base <ref>', 'check every test changed since the merge base with this ref')
    .addOption(
      choice('--category <category>', 'the failure that the edit repairs', REPAIR_CATEGORIES).conflicts('base'),
    )
    .addOption(jsonFlag())
    .action(async (before: string | undefined, after: string | undefined, flags: VetInput & { json?: boolean }) => {
      const document = await vet(callOf(command), { ...flags, before, after });
      printResult(flags, document, renderVet);
      const isSound = document.verdict !== 'reject' && document.reports.every(({ rule }) => rule !== 'unchecked');
      const passes = flags.base === undefined ? document.verdict === 'accept' : isSound;
      if (!passes) process.exitCode = 1;
    });
}
