// Whole suites, run with coverage in a copy.
import type { FileCoverage } from '../../coverage/file-coverage.ts';
import { mergeCoverage } from '../../coverage/merge.ts';
import { measureSuite } from '../../runners/measure-suite.ts';
import type { SuiteRun } from '../../runners/result.ts';
import type { RunRequest, Suite } from '../../runners/runner.ts';
import type { DrainContext, RunContext } from '../context.ts';
import type { FileEdit } from '../proposals/edits.ts';

export interface MeasuredRun extends SuiteRun {
  milliseconds: number;
  /** The project's own files that the run itself rewrote or deleted. */
  altered: string[];
  /** The id of the recorded run that it was taken from. */
  storedIn?: string | undefined;
  /** It is put together from several runs, so its branch counts may be too low. */
  isRough?: boolean;
  /** The tests have changed since. */
  isOutdated?: boolean;
}

const SLACK_MS = 20_000;
const SLOWDOWN = 4;

/** With `files`, only those test files run. */
export async function measure(
  context: RunContext,
  suite: Suite,
  edits: FileEdit[],
  timeoutMs?: number,
  files?: string[],
): Promise<MeasuredRun> {
  const { suites, bench } = context;
  await bench.show(edits);
  const start = Date.now();
  // Only a first run of the user's own tests has no time limit to go by.
  const purpose = edits.length === 0 && timeoutMs === undefined ? 'baseline' : 'test';
  const request: RunRequest = { purpose, files, timeoutMs, onProgress: countingTests(context) };
  const run = await measureSuite(bench.scratch, suite, files ? [] : suites.sourcesOf(suite), request);
  const milliseconds = Date.now() - start;
  const left = (await bench.changes()).edits.filter(({ path }) => !edits.some((edit) => edit.path === path));
  const coverage = run.coverage && new Map([...run.coverage].filter(([file]) => suites.isSource(file)));
  return {
    ...run,
    coverage,
    milliseconds,
    altered: left.filter(({ before }) => before !== undefined).map(({ path }) => path),
  };
}

/** Past this, a run with new tests is taken to hang. */
export function timeLimitAfter(measurement: MeasuredRun | undefined): number {
  return SLACK_MS + SLOWDOWN * (measurement?.milliseconds ?? 0);
}

export function coverageOf(runs: ReadonlyMap<unknown, SuiteRun>): Map<string, FileCoverage> {
  const merged = new Map<string, FileCoverage>();
  for (const [file, lines] of [...runs.values()].flatMap(({ coverage }) => [...(coverage ?? [])])) {
    const earlier = merged.get(file);
    merged.set(file, earlier ? mergeCoverage([earlier, lines]) : lines);
  }
  return merged;
}

export function suiteName({ runner, folder }: Suite): string {
  return folder === '' ? runner : `${runner} in ${folder}`;
}

export function countingTests({ reporter }: DrainContext): RunRequest['onProgress'] {
  return (finished) => reporter.detail(finished > 0 ? `${finished} done` : '');
}
