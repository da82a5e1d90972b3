import fs from 'node:fs';
import type { FileCoverage } from '../coverage/file-coverage.ts';
import { readReports } from '../coverage/read-reports.ts';
import type { Job } from './runner.ts';

/** What a runner's coverage report says of the production code. Undefined when it wrote none that can be read. */
export async function readCoverage(
  { tree, suite }: Job,
  report: string,
): Promise<Map<string, FileCoverage> | undefined> {
  if (!fs.existsSync(report)) return undefined;
  const { files, reports } = await readReports(tree.root, [report], suite.repoFiles, suite.folder);
  return reports[0]?.error ? undefined : new Map([...files].filter(([file]) => !suite.isTest(file)));
}
