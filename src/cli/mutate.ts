import { type Command, Option } from 'commander';
import { rootOf } from '../api/call.ts';
import { MOST_FIXES, type MutateInput, mutate } from '../api/mutate.ts';
import { FORMATS, type FormatName } from '../output/formats/table.ts';
import { paletteFor } from '../output/terminal.ts';
import { print, printJson, warn } from './console.ts';
import {
  callOf,
  formatFlag,
  jsonFlag,
  percentage,
  positiveInteger,
  shardOf,
  timeBudgetFlag,
  unconfinedFlag,
} from './flags.ts';
import { withProgress } from './progress.ts';

interface Flags extends MutateInput {
  all?: boolean;
  format: FormatName;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('[scope...]', 'a path, PATH:SYMBOL or a finding id (default: everything, the riskiest first)')
    .option('--fixes', 'instead of mutating, undo each past bug fix and see whether a test fails')
    .addOption(
      new Option('--limit <n>', `how many of the newest fixes (default: ${MOST_FIXES})`)
        .argParser(positiveInteger)
        .implies({ fixes: true }),
    )
    .option('--changed', 'only functions changed on this branch or in the working tree')
    .option('--base <ref>', 'only functions changed since the merge base with this ref')
    .addOption(new Option('--changed-lines', 'only the mutants on the lines that changed').conflicts('fixes'))
    .addOption(timeBudgetFlag('known'))
    .option('--shard <i/n>', 'run shard i of n, such as 2/4', shardOf)
    .option('--min-score <n>', 'exit 1 unless the suite catches n percent of the mutants', percentage)
    .addOption(
      new Option('--report <file>', "also write the JSON report that Stryker's viewers read").conflicts('fixes'),
    )
    .option('--jobs <n>', 'the most copies to run at once (default: up to 4, by cores)', positiveInteger)
    .option('--refresh', 'run again what has a stored result')
    .option('--all', 'list every line with a surviving mutant, or every fix')
    .addOption(unconfinedFlag())
    .addOption(formatFlag())
    .addOption(jsonFlag())
    .action(async (scopes: string[], flags: Flags) => {
      const document = await withProgress((progress) => mutate(callOf(command, progress), { ...flags, scopes }));
      const format = flags.json ? 'json' : flags.format;
      if (format === 'json') printJson(document);
      else
        print(
          (await FORMATS[format](rootOf(callOf(command)))).mutate(
            document,
            flags.all ?? false,
            paletteFor(process.stdout),
          ),
        );
      if (document.check?.passed !== false) return;
      if (format !== 'text') warn(`--min-score failed: ${document.check.detail}.`);
      process.exitCode = 1;
    });
}
