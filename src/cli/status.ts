import type { Command } from 'commander';
import type { StatusTextInput } from '../api/status-result.ts';
import { status, statusText } from '../api/status.ts';
import { METRIC_NAMES, canonicalMetricName } from '../config/schema.ts';
import { FAIL_LEVELS, countFailing } from '../findings/filter.ts';
import { FAMILIES, SEVERITIES } from '../findings/finding.ts';
import type { FormatName } from '../output/formats/table.ts';
import { paletteFor } from '../output/terminal.ts';
import { counted } from '../system/wording.ts';
import { print, warn } from './console.ts';
import { callOf, choice, formatFlag, jsonFlag, positiveInteger, refreshFlag } from './flags.ts';

type Flags = Omit<StatusTextInput, 'format'> & { format: FormatName; json?: boolean };

export function define(command: Command): void {
  command
    .option('--all', 'list every finding, ok and accepted ones too')
    .option('--top <n>', 'list this many of each kind', positiveInteger)
    .option('--path <path>', 'only this file or folder')
    .addOption(choice('--metric <name>', 'only this metric', METRIC_NAMES, canonicalMetricName))
    .addOption(choice('--severity <level>', 'only this severity and worse', SEVERITIES))
    .addOption(choice('--feature <family>', 'only findings about tests, or only those about code', FAMILIES))
    .option('--workspace <path>', 'only this workspace of heal.toml')
    .addOption(choice('--fail-on <level>', 'exit 1 if a finding is at this level or above', FAIL_LEVELS))
    .addOption(formatFlag())
    .addOption(refreshFlag())
    .addOption(jsonFlag())
    .action(async (flags: Flags) => {
      const { text, failing } = await answer(command, flags);
      print(text);
      if (failing === 0) return;
      warn(`${counted(failing, 'finding')} at ${flags.failOn} or above.`);
      process.exitCode = 1;
    });
}

async function answer(command: Command, { format, json, ...input }: Flags): Promise<{ text: string; failing: number }> {
  if (format !== 'json' && !json) {
    const terminal = { palette: paletteFor(process.stdout), columns: process.stdout.columns };
    return statusText(callOf(command), { ...input, format }, terminal);
  }
  const document = await status(callOf(command), input);
  return { text: JSON.stringify(document, null, 2), failing: countFailing(document.findings, input.failOn) };
}
