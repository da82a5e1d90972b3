import type { Command } from 'commander';
import { canAsk, confirm, showProgress } from '../output/console.ts';
import { renderInit } from '../output/init.ts';
import { initialise } from '../setup/init.ts';
import { findRepository } from '../system/repository.ts';
import { jsonFlag, startFolder } from './flags.ts';
import { printResult } from './results.ts';

export function define(command: Command): void {
  command
    .option('-y, --yes', 'ask nothing, and so run nothing of the project')
    .option('--force', 'write heal.toml and the thresholds anew')
    .addOption(jsonFlag())
    .action(async (flags: { yes?: boolean; force?: boolean; json?: boolean }) => {
      const document = await initialise(findRepository(startFolder(command)), {
        force: flags.force ?? false,
        ask: canAsk() && !flags.yes ? confirm : undefined,
        onProgress: showProgress,
        measure: async (project) => {
          const { measureCoverage } = await import('../setup/coverage/measure.ts');
          await measureCoverage(project, { onProgress: showProgress });
        },
      });
      printResult(flags, document, renderInit);
    });
}
