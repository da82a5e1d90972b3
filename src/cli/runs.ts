import type { Command } from 'commander';
import type { ApiCall } from '../api/call.ts';
import { type RunsInput, runMarkdown, runs, runsDiff } from '../api/runs.ts';
import { type CoverageDocument, renderMeasured } from '../output/coverage.ts';
import { type ListedRun, renderReach, renderRuns, renderRunsDiff } from '../output/runs.ts';
import { type Palette, printable, printableBlock } from '../output/terminal.ts';
import { printResult } from './console.ts';
import { callOf, jsonFlag } from './flags.ts';

type Flags = RunsInput & { json?: boolean };

export function define(command: Command): void {
  command
    .argument('[id]', 'a run id, a prefix or suffix of one, or `latest`')
    .option('--test <name>', 'show the functions that a test runs')
    .option('--target <target>', 'show the tests that run a function or file')
    .addOption(jsonFlag())
    .action(async (id: string | undefined, flags: Flags) => {
      const call = callOf(command);
      const document = await runs(call, { ...flags, id });
      const [run] = document.runs;
      printResult(flags, document, (_, palette) => {
        if (flags.test !== undefined || flags.target !== undefined) return renderReach(document, flags, palette);
        return run && document.report
          ? renderRun(call, run, document.report, palette)
          : renderRuns(document.runs, palette);
      });
    });

  command
    .command('diff')
    .description("Compare two runs' coverage")
    .argument('<before>')
    .argument('<after>')
    .action(async (before: string, after: string) => {
      printResult(command.opts<Flags>(), await runsDiff(callOf(command), { before, after }), renderRunsDiff);
    });
}

function renderRun(call: ApiCall, run: ListedRun, report: object, palette: Palette): string {
  const body =
    run.kind === 'coverage'
      ? renderMeasured(report as CoverageDocument, palette)
      : printableBlock(runMarkdown(call, run.id)).trimEnd();
  return [renderRuns([run], palette), '', body, '', palette.dim(`Its files are in ${printable(run.folder)}.`)].join(
    '\n',
  );
}
