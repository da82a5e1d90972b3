import path from 'node:path';
import type { ListedRun, RunsDiffDocument, RunsDocument } from '../output/runs.ts';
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
import { type ApiCall, runCall } from './call.ts';

export interface RunsInput extends Question {
  /** A run's id, the start or end of that, or `latest`. */
  id?: string;
}

export function runs(given: ApiCall, { id, ...question }: RunsInput = {}): Promise<RunsDocument> {
  return runCall(given, async ({ folder }) => {
    const repository = findRepository(folder);
    const records = id === undefined ? listRuns(repository) : [findRun(repository, id)];
    const listed = await listing(repository);
    const document: RunsDocument = { version: 1, runs: records.map(listed), report: null, tests: [] };
    if (question.test !== undefined || question.target !== undefined) {
      const record = readPerTest(repository, records);
      if (!record) throw noRecord(id);
      return { ...document, runs: [listed(record.run)], tests: answer(record.tests, question) };
    }
    const [run] = document.runs;
    return id !== undefined && run ? { ...document, report: reportOf(repository, run) } : document;
  });
}

export function runsDiff(given: ApiCall, ids: { before: string; after: string }): Promise<RunsDiffDocument> {
  return runCall(given, async ({ folder }) => {
    const repository = findRepository(folder);
    const [before, after] = [findRun(repository, ids.before), findRun(repository, ids.after)];
    const { compareRuns } = await import('../compare/runs.ts');
    const [listed, change] = await Promise.all([listing(repository), compareRuns(repository, before, after)]);
    return { version: 1, before: listed(before), after: listed(after), ...change };
  });
}

/** The report that a run of `heal tests` left for people. */
export function runMarkdown({ folder }: ApiCall, id: string): string {
  return readRunFile(findRepository(folder), id, RUN_MARKDOWN) ?? '';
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

function noRecord(id: string | undefined): HealError {
  const message =
    id === undefined
      ? 'No run has recorded which test runs what.'
      : `The run ${id} did not record which test runs what.`;
  return new HealError('no_per_test_record', message, 'Run `heal coverage --per-test`.');
}
