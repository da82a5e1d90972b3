import type { Command } from 'commander';
import { type InitInput, init } from '../api/init.ts';
import { type CoverageDocument, renderMeasured } from '../output/coverage.ts';
import { renderInit } from '../output/init.ts';
import { paletteFor } from '../output/terminal.ts';
import { print, printResult } from './console.ts';
import { askingCallOf, jsonFlag } from './flags.ts';

export function define(command: Command): void {
  command
    .option('-y, --yes', "do not prompt; the project's tests are then not run")
    .option('--force', 'overwrite heal.toml and the thresholds')
    .addOption(jsonFlag())
    .action(async (flags: InitInput & { json?: boolean }) => {
      const call = askingCallOf(command);
      const measured = (document: CoverageDocument): void => {
        if (!flags.json) print(`${renderMeasured(document, paletteFor(process.stdout))}\n`);
      };
      printResult(flags, await init({ ...call, reporter: { ...call.reporter, measured } }, flags), renderInit);
    });
}
