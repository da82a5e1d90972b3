import type { Command } from 'commander';
import { backtest } from '../compare/backtest/backtest.ts';
import { renderBacktest } from '../output/backtest.ts';
import { clearingProgress, showProgress } from '../output/console.ts';
import { jsonFlag, projectOf } from './flags.ts';
import { printResult } from './results.ts';

export function define(command: Command): void {
  command.addOption(jsonFlag()).action(async (flags: { json?: boolean }) => {
    const result = await clearingProgress(backtest(projectOf(command), showProgress));
    printResult(flags, { version: 1, ...result }, renderBacktest);
  });
}
