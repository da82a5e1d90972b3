import { backtest as replayHistory } from '../compare/backtest/backtest.ts';
import type { BacktestDocument } from '../output/backtest.ts';
import { type ApiCall, projectOf, runCall } from './call.ts';

export function backtest(given: ApiCall): Promise<BacktestDocument> {
  return runCall(given, async (call) => ({
    version: 1,
    ...(await replayHistory(projectOf(call), call.reporter.step)),
  }));
}
