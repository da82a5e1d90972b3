import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { assess } from '../findings/assess.ts';
import { provenanceOf } from '../indexer/provenance.ts';
import type { ReportDocument } from '../output/report/document.ts';
import { gatherPage } from '../output/report/gather.ts';
import { isReportPage, pageHtml } from '../output/report/html.ts';
import { HealError, messageOf } from '../system/errors.ts';
import { readTextOrEmpty, statIfPresent, writeAtomically } from '../system/files.ts';
import { FEW_FILES, rankTargets } from '../targets/rank.ts';
import { type ApiCall, projectOf, runCall, snapshotOf } from './call.ts';

export const TARGETS_IN_REPORT = 300;

export interface ReportInput {
  out?: string;
  top?: number;
  refresh?: boolean;
}

export function report(given: ApiCall, input: ReportInput = {}): Promise<ReportDocument> {
  return runCall(given, (call) => writeReport(call, input));
}

async function writeReport(
  call: ApiCall,
  { out, top = TARGETS_IN_REPORT, refresh }: ReportInput,
): Promise<ReportDocument> {
  const project = projectOf(call);
  // A new file in the working tree would make every recorded run stale.
  const file = path.resolve(call.folder, out ?? path.join(project.repository.gitDir, 'heal', 'report.html'));
  refuseToReplace(file);
  const snapshot = await snapshotOf(call, project, refresh);
  const findings = assess(project, snapshot);
  call.reporter.step('Following functions through history');
  const ranking = await rankTargets(project, snapshot, findings, { top, countUpTo: FEW_FILES });
  const provenance = provenanceOf(project, snapshot);
  const page = await gatherPage(project, { snapshot, findings, ranking, provenance });
  const html = pageHtml(page);
  write(file, html);
  return {
    version: 1,
    path: file,
    url: pathToFileURL(file).href,
    bytes: Buffer.byteLength(html),
    files: page.files.length,
    targets: page.targets.length,
    runs: page.runs.length,
    ...provenance,
  };
}

/** A slip in `--out` must not cost the user a file. */
function refuseToReplace(file: string): void {
  const existing = statIfPresent(file);
  if (!existing) return;
  if (!existing.isFile()) {
    throw new HealError('bad_output', `${file} is not a file.`, 'Give --out a file name, such as report.html.');
  }
  if (existing.size > 0 && !isReportPage(readTextOrEmpty(file))) {
    throw new HealError('bad_output', `${file} exists, and heal did not write it.`, 'Delete it, or name another file.');
  }
}

function write(file: string, html: string): void {
  try {
    writeAtomically(file, html);
  } catch (cause) {
    const message = `The page could not be written to ${file}: ${messageOf(cause)}`;
    throw new HealError('bad_output', message, 'Name another place with --out.', { cause });
  }
}
