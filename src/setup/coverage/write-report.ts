import fs from 'node:fs';
import path from 'node:path';
import type { Project } from '../../config/project.ts';
import type { FileCoverage } from '../../coverage/file-coverage.ts';
import { formatLcov } from '../../coverage/format-lcov.ts';
import { isGlob } from '../../coverage/glob.ts';
import { isStale } from '../../indexer/snapshot.ts';
import { takeSnapshot } from '../../indexer/take-snapshot.ts';
import { foldersUpFrom } from '../../runners/programs.ts';
import { HealError } from '../../system/errors.ts';
import { writeAtomically } from '../../system/files.ts';
import { git } from '../../system/git.ts';
import { toRepoPath } from '../../system/paths.ts';

const USUAL_REPORT = 'coverage/lcov.info';

/** `unmeasured` are the sources of the packages that did not run, which keep what was known of them. */
export async function writeReport(
  project: Project,
  report: string,
  measured: Map<string, FileCoverage>,
  unmeasured: string[],
): Promise<void> {
  const { root } = project.repository;
  const file = path.join(root, report);
  const kept = fs.existsSync(file) && unmeasured.length > 0 ? await stillTrue(project, unmeasured) : [];
  const isNewFolder = !fs.existsSync(path.dirname(file));
  writeAtomically(file, formatLcov(new Map([...measured, ...kept])));
  const isShown = async (): Promise<boolean> =>
    (await git(root, ['ls-files', '--others', '--exclude-standard', '--', report])) !== '';
  if (isNewFolder && (await isShown())) writeAtomically(path.join(path.dirname(file), '.gitignore'), '*\n');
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

/** What the earlier reports say of those files that have not changed since. */
async function stillTrue(project: Project, files: string[]): Promise<[string, FileCoverage][]> {
  const snapshot = await takeSnapshot(project);
  const kept: [string, FileCoverage][] = [];
  for (const file of files.flatMap((each) => snapshot.fileAt(each) ?? []).filter((each) => !isStale(each))) {
    const coverage = await snapshot.coverageOf(file.path);
    if (coverage) kept.push([file.path, coverage]);
  }
  return kept;
}
