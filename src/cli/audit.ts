import type { Command } from 'commander';
import { audit } from '../api/audit.ts';
import { renderAudit } from '../output/audit.ts';
import { printResult } from './console.ts';
import { callOf, jsonFlag } from './flags.ts';

export function define(command: Command): void {
  command
    .argument('[path...]', 'only the tests in these files or folders')
    .option('--check', 'exit 1 when there is a candidate, or a test file that cannot be read')
    .option('--all', 'list every retained and suppressed test')
    .addOption(jsonFlag())
    .action(async (paths: string[], flags: { check?: boolean; all?: boolean; json?: boolean }) => {
      const document = await audit(callOf(command), { paths });
      printResult(flags, document, (_, palette) => renderAudit(document, palette, flags.all === true));
      if (flags.check && document.candidates.length + document.limits.length > 0) process.exitCode = 1;
    });
}
