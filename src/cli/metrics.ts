import type { Command } from 'commander';
import { metrics, minCoupling } from '../api/metrics.ts';
import { renderMetrics } from '../output/metrics.ts';
import { printResult } from './console.ts';
import { callOf, jsonFlag, refreshFlag } from './flags.ts';

export function define(command: Command): void {
  command
    .addOption(refreshFlag())
    .addOption(jsonFlag())
    .action(async (flags: { refresh?: boolean; json?: boolean }) => {
      const call = callOf(command);
      const document = await metrics(call, flags);
      printResult(flags, document, (_, palette) => renderMetrics(document, palette, minCoupling(call)));
    });
}
