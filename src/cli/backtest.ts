import type { Command } from 'commander';
import { backtest } from '../api/backtest.ts';
import { renderBacktest } from '../output/backtest.ts';
import { clearingProgress, printResult } from './console.ts';
import { callOf, jsonFlag } from './flags.ts';

export function define(command: Command): void {
  command.addOption(jsonFlag()).action(async (flags: { json?: boolean }) => {
    printResult(flags, await clearingProgress(backtest(callOf(command))), renderBacktest);
  });
}
