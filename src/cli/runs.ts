import path from 'node:path';
import type { Command } from 'commander';
import { type CoverageDocument, renderMeasured } from '../output/coverage.ts';
import { type ListedRun, type RunsDocument, renderReach, renderRuns, renderRunsDiff } from '../output/runs.ts';
import { type Palette, printable, printableBlock } from '../output/terminal.ts';
import { type Question, answer } from '../runners/per-test/query.ts';
import { readPerTest } from '../store/per-test.ts';
import {
  RUN_DOCUMENT,
  RUN_MARKDOWN,
  type RunRecord,
  findRun,
  listRuns,
  readRunFile,
  runFolder,
} from '../store/runs.ts';
import { treeStateOf } from '../store/tree-state.ts';
import { HealError } from '../system/errors.ts';
import { type Repository, findRepository } from '../system/repository.ts';
import { jsonFlag, startFolder } from './flags.ts';
import { printResult } from './results.ts';

type Flags = Question & { json?: boolean };

export function define(command: Command): void {
  command
    .argument('[id]', 'a run: its id, the start or end of that, or `latest`')
    .option('--test <name>', 'show the functions that a test runs')
    .option('--target <target>', 'show the tests that run a function or file')
    .addOption(jsonFlag())
    .action(async (id: string | undefined, flags: Flags) => {
      const repository = findRepository(startFolder(command));
      const runs = id === undefined ? listRuns(repository) : [findRun(repository, id)];
      const listed = await listing(repository);
      const empty: RunsDocument = { version: 1, runs: runs.map(listed), report: null, tests: [] };
      if (flags.test !== undefined || flags.target !== undefined) {
        const record = readPerTest(repository, runs);
        if (!record) throw noRecord(id);
        const document = { ...empty, runs: [listed(record.run)], tests: answer(record.tests, flags) };
        printResult(flags, document, (_, palette) => renderReach(document, flags, palette));
      } else if (id !== undefined && empty.runs[0]) {
        const [run] = empty.runs;
        const report = reportOf(repository, run);
        printResult(flags, { ...empty, report }, (_, palette) => renderRun(repository, run, report, palette));
      } else printResult(flags, empty, (_, palette) => renderRuns(empty.runs, palette));
    });

  command
    .command('diff')
    .description("Compare two runs' coverage")
    .argument('<before>')
    .argument('<after>')
    .action(async (first: string, second: string) => {
      const repository = findRepository(startFolder(command));
      const [before, after] = [findRun(repository, first), findRun(repository, second)];
      const { compareRuns } = await import('../compare/runs.ts');
      const [listed, change] = await Promise.all([listing(repository), compareRuns(repository, before, after)]);
      printResult(
        command.opts<Flags>(),
        { version: 1, before: listed(before), after: listed(after), ...change },
        renderRunsDiff,
      );
    });
}

async function listing(repository: Repository): Promise<(run: RunRecord) => ListedRun> {
  const { fingerprint } = await treeStateOf(repository);
  return (run) => ({
    ...run,
    stale: run.fingerprint !== fingerprint,
    folder: path.relative(repository.root, runFolder(repository, run.id)).split(path.sep).join('/'),
  });
}

function reportOf(repository: Repository, { id, folder }: ListedRun): object {
  try {
    return JSON.parse(readRunFile(repository, id, RUN_DOCUMENT) ?? '') as object;
  } catch (cause) {
    throw new HealError('damaged_run', `The report of run ${id} cannot be read.`, `Delete ${folder}.`, { cause });
  }
}

function renderRun(repository: Repository, run: ListedRun, report: object, palette: Palette): string {
  const body =
    run.kind === 'coverage'
      ? renderMeasured(report as CoverageDocument, palette)
      : printableBlock(readRunFile(repository, run.id, RUN_MARKDOWN) ?? '').trimEnd();
  return [renderRuns([run], palette), '', body, '', palette.dim(`Its files are in ${printable(run.folder)}.`)].join(
    '\n',
  );
}

function noRecord(id: string | undefined): HealError {
  const message =
    id === undefined
      ? 'No run has recorded which test runs what.'
      : `The run ${id} did not record which test runs what.`;
  return new HealError('no_per_test_record', message, 'Run `heal coverage --per-test`.');
}
