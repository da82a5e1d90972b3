import fs from 'node:fs';
import path from 'node:path';
import type { Project } from '../../config/project.ts';
import type { FileCoverage } from '../../coverage/file-coverage.ts';
import { formatLcov } from '../../coverage/format-lcov.ts';
import { isGlob } from '../../coverage/glob.ts';
import { joinLcovText } from '../../coverage/lcov-records.ts';
import { carryPins } from '../../indexer/pin-reports.ts';
import { foldersUpFrom } from '../../runners/programs.ts';
import { HealError } from '../../system/errors.ts';
import { statIfPresent, writeAtomically } from '../../system/files.ts';
import { git } from '../../system/git.ts';
import { toRepoPath } from '../../system/paths.ts';
import type { Repository } from '../../system/repository.ts';
import { type EarlierReport, type CoverageRun, recordsToKeep } from './earlier-report.ts';

const USUAL_REPORT = 'coverage/lcov.info';

/** Replaces the records of what was measured, and leaves the others as they were written. */
export async function writeReport(project: Project, earlier: EarlierReport, measurement: CoverageRun): Promise<void> {
  const { repository } = project;
  const { report } = earlier;
  const file = path.join(repository.root, report);
  const { text, files, pins } = await recordsToKeep(repository.root, earlier, measurement);
  const fresh = new Map<string, FileCoverage>([...measurement.coverage].filter(([each]) => !files.has(each)));
  const [isNewFolder, isNewFile] = [!fs.existsSync(path.dirname(file)), !fs.existsSync(file)];
  writeAtomically(file, Buffer.concat([joinLcovText(text), Buffer.from(formatLcov(fresh))]));
  await carryPins(repository, report, pins);
  const isShown = async (): Promise<boolean> =>
    (await git(repository.root, ['ls-files', '--others', '--exclude-standard', '--', report])) !== '';
  const ignoreFile = path.join(path.dirname(file), '.gitignore');
  const isAtTop = path.dirname(file) === repository.root;
  if (!isNewFile || isAtTop || fs.existsSync(ignoreFile) || !(await isShown())) return;
  // A folder of the project's own holds other files, which git has to go on seeing.
  writeAtomically(ignoreFile, isNewFolder ? '*\n' : `/.gitignore\n/${path.basename(file)}\n`);
}

/** After a broken run. The project's own command may have written a report of it, or cleared the folder. */
export async function restoreReport(
  repository: Repository,
  { report, original, changedAt, pins }: EarlierReport,
): Promise<void> {
  const file = path.join(repository.root, report);
  if (statIfPresent(file)?.ctimeMs === changedAt) return;
  if (!original) return fs.rmSync(file);
  writeAtomically(file, original.bytes);
  fs.utimesSync(file, original.modified, original.modified);
  await carryPins(repository, report, pins);
}

/** Where `heal status` looks. A cloned repository cannot aim the write at a source file, or outside itself. */
export function destinationOf({ repository, config }: Project): string {
  const configured = (config.features.test.coverage.lcov_paths ?? [])
    .filter((each) => !isGlob(each) && /\.(info|lcov)$/.test(each))
    .flatMap((each) => toRepoPath(repository.root, each) ?? []);
  const [report = USUAL_REPORT] = configured;
  refuseLinks(repository.root, report);
  return report;
}

function refuseLinks(root: string, report: string): void {
  const existing = foldersUpFrom(path.join(root, report), root).find((each) => fs.existsSync(each)) ?? root;
  if (fs.realpathSync(existing) === existing) return;
  const hint = 'Remove the link, or name another file in features.test.coverage.lcov_paths.';
  throw new HealError('report_is_link', `${report} leads through a link, so heal will not write it.`, hint);
}
