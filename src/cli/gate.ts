import type { Command } from 'commander';
import { gate } from '../api/gate.ts';
import { renderGate } from '../output/gate.ts';
import { printResult } from './console.ts';
import { callOf, jsonFlag } from './flags.ts';

export function define(command: Command): void {
  command
    .argument('<file...>', 'the test files to grade')
    .addOption(jsonFlag())
    .action(async (files: string[], flags: { json?: boolean }) => {
      const document = await gate(callOf(command), { files });
      printResult(flags, document, renderGate);
      if (document.files.some(({ verdict, unread }) => unread || verdict === 'partial' || verdict === 'drop'))
        process.exitCode = 1;
    });
}
