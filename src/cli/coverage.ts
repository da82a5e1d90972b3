import type { Command } from 'commander';
import { type CoverageInput, SUITE_TIMEOUT_SECONDS, coverage } from '../api/coverage.ts';
import { renderCoverage } from '../output/coverage.ts';
import { printResult, warn } from './console.ts';
import { callOf, jsonFlag, positiveInteger } from './flags.ts';
import { withProgress } from './progress.ts';

export function define(command: Command): void {
  command
    .argument('[path...]', 'measure only the packages at these paths')
    .option('--per-test', 'also record which test runs which function')
    .option('--conditions', 'also measure condition coverage (MC/DC)')
    .option('--timeout <seconds>', "the limit for each package's tests", positiveInteger, SUITE_TIMEOUT_SECONDS)
    .addOption(jsonFlag())
    .action(async (paths: string[], flags: CoverageInput & { json?: boolean }) => {
      const document = await withProgress((progress) => coverage(callOf(command, progress), { ...flags, paths }));
      document.warnings.forEach(warn);
      printResult(flags, document, renderCoverage);
    });
}
