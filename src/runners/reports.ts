import fs from 'node:fs';
import path from 'node:path';
import type { FileCoverage } from '../coverage/file-coverage.ts';
import { readReports } from '../coverage/read-reports.ts';
import type { TestIdentity } from './result.ts';
import type { RunEvent } from './run-event.ts';
import type { Job } from './runner.ts';

/** What a runner's coverage report says of the production code. Undefined when it wrote none that can be read. */
export async function readCoverage(
  { tree, suite }: Job,
  ...paths: string[]
): Promise<Map<string, FileCoverage> | undefined> {
  const written = paths.filter((report) => fs.existsSync(report));
  if (written.length === 0) return undefined;
  const { files, reports } = await readReports(tree.root, written, suite.repoFiles, suite.folder);
  return reports.some(({ error }) => error) ? undefined : new Map([...files].filter(([file]) => !suite.isTest(file)));
}

/** The lines that one test ran, from a report of that test alone. */
export async function linesEvent(job: Job, test: TestIdentity, report: string): Promise<RunEvent[]> {
  const coverage = await readCoverage(job, report);
  const lines = [...(coverage ?? [])].map(
    ([file, { hitLines }]) => [path.join(job.tree.root, file), hitLines] as const,
  );
  return coverage ? [{ kind: 'lines', ...test, lines: Object.fromEntries(lines) }] : [];
}
