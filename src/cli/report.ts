import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Command } from 'commander';
import { assess } from '../findings/assess.ts';
import { provenanceOf } from '../indexer/provenance.ts';
import { clearingProgress, showProgress } from '../output/console.ts';
import { type ReportDocument, renderReport } from '../output/report/document.ts';
import { gatherPage } from '../output/report/gather.ts';
import { isReportPage, pageHtml } from '../output/report/html.ts';
import { HealError, messageOf } from '../system/errors.ts';
import { readTextIfPresent, statIfPresent, writeAtomically } from '../system/files.ts';
import { FEW_FILES, rankTargets } from '../targets/rank.ts';
import { jsonFlag, positiveInteger, projectOf, refreshFlag, snapshotOf } from './flags.ts';
import { printResult } from './results.ts';

interface Flags {
  out?: string;
  top: number;
  refresh?: boolean;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .option('--out <file>', 'where to write the page (default: .git/heal/report.html)')
    .option('--top <n>', 'put this many targets in it', positiveInteger, 300)
    .addOption(refreshFlag())
    .addOption(jsonFlag())
    .action((flags: Flags) => run(command, flags));
}

async function run(command: Command, flags: Flags): Promise<void> {
  const project = projectOf(command);
  // A new file in the working tree would make every recorded run stale.
  const file = path.resolve(flags.out ?? path.join(project.repository.gitDir, 'heal', 'report.html'));
  refuseToReplace(file);
  const snapshot = await snapshotOf(project, flags);
  const findings = assess(project, snapshot);
  showProgress('Following functions through history');
  const ranking = await clearingProgress(
    rankTargets(project, snapshot, findings, { top: flags.top, countUpTo: FEW_FILES }),
  );
  const provenance = provenanceOf(project, snapshot);
  const page = await gatherPage(project, { snapshot, findings, ranking, provenance });
  const html = pageHtml(page);
  write(file, html);
  const document: ReportDocument = {
    version: 1,
    path: file,
    url: pathToFileURL(file).href,
    bytes: Buffer.byteLength(html),
    files: page.files.length,
    targets: page.targets.length,
    runs: page.runs.length,
    ...provenance,
  };
  printResult(flags, document, renderReport);
}

/** A slip in `--out` must not cost the user a file. */
function refuseToReplace(file: string): void {
  const existing = statIfPresent(file);
  if (!existing) return;
  if (!existing.isFile()) {
    throw new HealError('bad_output', `${file} is not a file.`, 'Give --out a file name, such as report.html.');
  }
  if (existing.size > 0 && !isReportPage(readTextIfPresent(file) ?? '')) {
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
