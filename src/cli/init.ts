import type { Command } from 'commander';
import { canAsk, confirm, print, showProgress, warn } from '../output/console.ts';
import { renderMeasured } from '../output/coverage.ts';
import { renderInit } from '../output/init.ts';
import { paletteFor } from '../output/terminal.ts';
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
          const measured = await measureCoverage(project, { onProgress: showProgress });
          if (!flags.json) print(`${renderMeasured(measured, paletteFor(process.stdout))}\n`);
          measured.warnings.forEach(warn);
        },
      });
      printResult(flags, document, renderInit);
    });
}
