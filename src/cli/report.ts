import path from 'node:path';
import type { Command } from 'commander';
import { type ReportInput, TARGETS_IN_REPORT, report } from '../api/report.ts';
import { renderReport } from '../output/report/document.ts';
import { clearingProgress, printResult } from './console.ts';
import { callOf, jsonFlag, positiveInteger, refreshFlag } from './flags.ts';

export function define(command: Command): void {
  command
    .option('--out <file>', 'where to write the page (default: .git/heal/report.html)')
    .option('--top <n>', 'put this many targets in it', positiveInteger, TARGETS_IN_REPORT)
    .addOption(refreshFlag())
    .addOption(jsonFlag())
    .action(async (flags: ReportInput & { json?: boolean }) => {
      const out = flags.out === undefined ? undefined : path.resolve(flags.out);
      printResult(flags, await clearingProgress(report(callOf(command), { ...flags, out })), renderReport);
    });
}
