import { configuresRunner } from '../../languages/project-files.ts';
import { roleByPath } from '../../languages/roles.ts';
import { languageOf } from '../../languages/table.ts';
import { holdsExpectedOutput } from '../../languages/test-data.ts';
import { compareFiles } from './compare.ts';
import { type RepairedFailure, reportOf } from './edit.ts';
import { type MovedFileChange, readPair, snapshotReport, snapshotSwitchReports } from './read-pair.ts';
import { type VetReport, type VetResult, resultOf } from './report.ts';

/** Whether edits that answer a failure leave every test checking what it checked. `before` is the text that failed. */
export async function vetRepair(changes: MovedFileChange[], failure: RepairedFailure = {}): Promise<VetResult> {
  const reports: VetReport[] = [];
  for (const change of changes.filter(({ before, after }) => before !== after)) {
    reports.push(...snapshotSwitchReports(change), ...(await vetFile(change, failure)));
  }
  return resultOf(reports);
}

async function vetFile(change: MovedFileChange, failure: RepairedFailure): Promise<VetReport[]> {
  const { path } = change;
  const golden = holdsExpectedOutput(path) ? [snapshotReport(change)] : [];
  if (golden.length > 0 && !languageOf(path)) return golden;
  if (configuresRunner(path) && roleByPath(path) !== 'test') return golden;
  const pair = await readPair(change);
  if ('report' in pair) return [...golden, pair];
  // A test file may have "expected" in its name.
  return [...(pair.was.inner.length > 0 ? [] : golden), ...compareFiles([pair], failure).map(reportOf)];
}
