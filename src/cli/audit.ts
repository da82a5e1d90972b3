import type { Command } from 'commander';
import { audit } from '../api/audit.ts';
import { renderAudit } from '../output/audit.ts';
import { printResult } from './console.ts';
import { callOf, jsonFlag } from './flags.ts';

export function define(command: Command): void {
  command
    .argument('[path...]', 'only the tests in these files or folders')
    .option('--check', 'exit 1 if a test checks nothing, or a test file cannot be read')
    .option('--all', 'also list every test that is exempt, by a rule or a heal:keep comment')
    .addOption(jsonFlag())
    .action(async (paths: string[], flags: { check?: boolean; all?: boolean; json?: boolean }) => {
      const document = await audit(callOf(command), { paths });
      printResult(flags, document, (_, palette) => renderAudit(document, palette, flags.all === true));
      if (flags.check && document.candidates.length + document.limits.length > 0) process.exitCode = 1;
    });
}
