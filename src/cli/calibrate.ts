import type { Command } from 'commander';
import { calibrate } from '../api/calibrate.ts';
import { renderCalibration } from '../output/calibrate.ts';
import { printResult } from './console.ts';
import { callOf, jsonFlag } from './flags.ts';

export function define(command: Command): void {
  command
    .option('--force', 'also recompute the thresholds that are already saved')
    .addOption(jsonFlag())
    .action(async (flags: { force?: boolean; json?: boolean }) => {
      printResult(flags, await calibrate(callOf(command), flags), renderCalibration);
    });
}
