import type { Command } from 'commander';
import { type ProveInput, prove } from '../api/prove.ts';
import { renderProof } from '../output/prove.ts';
import { printResult, warn } from './console.ts';
import { callOf, jsonFlag, unconfinedFlag } from './flags.ts';
import { withProgress } from './progress.ts';

export function define(command: Command): void {
  command
    .argument('[files...]', 'test files, or folders that hold some')
    .option('--base <ref>', 'also run the tests on the production code of this commit')
    .option('--landed', 'check the tests that `heal tests` added, found by the comment above each')
    .addOption(unconfinedFlag())
    .addOption(jsonFlag())
    .action(async (files: string[], flags: ProveInput & { json?: boolean }) => {
      const document = await withProgress((progress) => prove(callOf(command, progress), { ...flags, files }));
      document.notes.forEach(warn);
      printResult(flags, document, renderProof);
      if (document.status === 'failed') process.exitCode = 1;
    });
}
