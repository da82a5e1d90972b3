import type { Command } from 'commander';
import { renderCalibration } from '../output/calibrate.ts';
import { freezePercentiles } from '../setup/calibration.ts';
import { jsonFlag, projectOf, snapshotOf } from './flags.ts';
import { printResult } from './results.ts';

export function define(command: Command): void {
  command
    .option('--force', 'also renew the percentiles that are already frozen')
    .addOption(jsonFlag())
    .action(async (flags: { force?: boolean; json?: boolean }) => {
      const project = projectOf(command);
      const document = await freezePercentiles(project, await snapshotOf(project), flags.force ?? false);
      printResult(flags, document, renderCalibration);
    });
}
