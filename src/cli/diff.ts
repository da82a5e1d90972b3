import path from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { rootOf } from '../api/call.ts';
import { type DiffInput, diff } from '../api/diff.ts';
import { FAILURE_KINDS } from '../compare/diff/checks.ts';
import { FORMATS, type FormatName } from '../output/formats/table.ts';
import { paletteFor } from '../output/terminal.ts';
import { print, printJson, warn } from './console.ts';
import { callOf, formatFlag, jsonFlag, percentage, timeBudgetFlag, unconfinedFlag } from './flags.ts';
import { withProgress } from './progress.ts';

interface Flags extends DiffInput {
  all?: boolean;
  format: FormatName;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('[ref]', 'compare with the merge base of HEAD and this ref (default: the default branch)')
    .option('--base-coverage <file>', "the base's coverage report; repeat it for several", addPath)
    .option('--all', 'list everything, unchanged findings too')
    .option('--hide-accepted', 'leave accepted findings out')
    .option('--fail-on <kinds>', 'exit 1 on a finding that is new, regressed, or either: new,regressed', addKinds)
    .option('--min-coverage <n>', 'exit 1 unless n percent of the changed lines are covered', percentage)
    .option('--behaviour', 'also run each changed function on both sides, and show an input on which they differ')
    .addOption(timeBudgetFlag('known').implies({ behaviour: true }))
    .addOption(unconfinedFlag())
    .addOption(formatFlag())
    .addOption(jsonFlag())
    .action(async (ref: string | undefined, flags: Flags) => {
      const call = callOf(command);
      const input = { ...flags, ref };
      const document = await (flags.behaviour
        ? withProgress((progress) => diff(callOf(command, progress), input))
        : diff(call, input));
      const format = flags.json ? 'json' : flags.format;
      if (format === 'json') printJson(document);
      else print((await FORMATS[format](rootOf(call))).diff(document, flags.all ?? false, paletteFor(process.stdout)));

      const failed = document.checks.filter(({ passed }) => !passed);
      // Any other format goes to a file or a program, and whoever reads the log wants the reason too.
      if (format !== 'text') failed.forEach(({ check, detail }) => warn(`${check} failed: ${detail}.`));
      if (failed.length > 0) process.exitCode = 1;
    });
}

function addPath(typed: string, earlier: string[] = []): string[] {
  return [...earlier, path.resolve(typed)];
}

function addKinds(typed: string, earlier: string[] = []): string[] {
  const kinds = typed.toLowerCase().split(',');
  if (kinds.every((kind) => FAILURE_KINDS.some((known) => known === kind))) return [...new Set([...earlier, ...kinds])];
  throw new InvalidArgumentError('It must be new, regressed or new,regressed.');
}
