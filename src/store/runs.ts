import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { HealError } from '../system/errors.ts';
import { namesInFolder, readJson, readTextIfPresent } from '../system/files.ts';
import { isRunning } from '../system/is-running.ts';
import { masked, maskedData, maskedFile } from '../system/masking.ts';
import { compareText } from '../system/paths.ts';
import type { Repository } from '../system/repository.ts';
import { type TreeState, treeStateOf } from './tree-state.ts';

const FORMAT = 1;
const RUNS_KEPT = 50;
const RECORD = 'run.json';
/** The command's own JSON document. */
export const RUN_DOCUMENT = 'report.json';
/** A drain's report, fit for a pull request. */
export const RUN_MARKDOWN = 'report.md';
/** LCOV with repository paths: the tree's coverage when the run ended. */
export const RUN_COVERAGE = 'lcov.info';
/** Each suite's tests and coverage. A run need not have it. */
export const RUN_SUITES = 'suites.json';

export interface RunRecord extends TreeState {
  id: string;
  kind: 'coverage' | 'drain';
  finished_at: string;
  /** One line, for the list of runs. */
  summary: string;
}

export interface NewRun extends Pick<RunRecord, 'id' | 'kind' | 'summary'> {
  document: object;
  /** More files, by their path inside the run's folder. */
  files?: Record<string, string | Buffer>;
  /** The tree that the run describes, if that is not the tree as it is now. */
  tree?: TreeState;
}

/** Ids begin with the time in UTC, so they sort by age. */
export function newRunId(): string {
  const time = new Date().toISOString().replace(/[-:]|\..*/g, '');
  return `${time.replace('T', '-')}-${randomBytes(2).toString('hex')}`;
}

export function runFolder(repository: Repository, id: string): string {
  return path.join(repository.gitDir, 'heal', 'runs', id);
}

/** The run appears whole or not at all, and an id is never written twice. */
export async function saveRun(repository: Repository, run: NewRun): Promise<RunRecord> {
  const { id, kind, summary } = run;
  const tree = run.tree ?? (await treeStateOf(repository));
  const record: RunRecord = { id, kind, summary: masked(summary), finished_at: new Date().toISOString(), ...tree };
  const files = {
    ...run.files,
    [RUN_DOCUMENT]: asJson(maskedData(run.document)),
    [RECORD]: asJson({ version: FORMAT, ...record }),
  };
  const draft = runFolder(repository, `.${process.pid}-${id}`);
  try {
    for (const [name, text] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(path.join(draft, name)), { recursive: true });
      fs.writeFileSync(path.join(draft, name), maskedFile(text), { mode: 0o444 });
    }
    fs.renameSync(draft, runFolder(repository, id));
  } finally {
    fs.rmSync(draft, { recursive: true, force: true });
  }
  prune(repository);
  return record;
}

/** Newest first. A damaged run, or one in another format, is passed over. */
export function listRuns(repository: Repository): RunRecord[] {
  return namesInFolder(runFolder(repository, ''))
    .flatMap((id) => readRecord(repository, id) ?? [])
    .sort((a, b) => compareText(b.finished_at, a.finished_at) || compareText(b.id, a.id));
}

/** Cheaper than `listRuns`, for telling whether the runs have changed. */
export function runIds(repository: Repository): string[] {
  return namesInFolder(runFolder(repository, '')).filter((name) => name[0] !== '.');
}

/** By id, by a start or end of it that only one run has, or as `latest`. */
export function findRun(repository: Repository, typed: string): RunRecord {
  const runs = listRuns(repository);
  const matches =
    typed === 'latest' ? runs.slice(0, 1) : runs.filter(({ id }) => id.startsWith(typed) || id.endsWith(typed));
  const [match] = matches;
  if (match && matches.length === 1) return match;
  const message = match ? `${matches.length} runs match ${typed}.` : `There is no run called ${typed}.`;
  throw new HealError('unknown_run', message, '`heal runs` lists the runs, and `heal coverage` records one.');
}

export function readRunFile(repository: Repository, id: string, name: string): string | undefined {
  return readTextIfPresent(path.join(runFolder(repository, id), name));
}

function asJson(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

function readRecord(repository: Repository, id: string): RunRecord | undefined {
  const file = path.join(runFolder(repository, id), RECORD);
  const { version, ...record } = readJson<RunRecord & { version: number }>(file);
  return version === FORMAT && record.id === id ? (record as RunRecord) : undefined;
}

function prune(repository: Repository): void {
  const drafts = namesInFolder(runFolder(repository, '')).filter((name) => name[0] === '.');
  const abandoned = drafts.filter((name) => !isRunning(parseInt(name.slice(1), 10)));
  const old = listRuns(repository).slice(RUNS_KEPT);
  for (const name of [...abandoned, ...old.map(({ id }) => id)]) {
    fs.rmSync(runFolder(repository, name), { recursive: true, force: true });
  }
}
