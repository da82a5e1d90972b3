// The parts of the document of `heal coverage`.
import { resolve } from 'node:path';
import type { Project } from '../../config/project.ts';
import { type FileCoverage, sumOfTotals, totalsOf } from '../../coverage/file-coverage.ts';
import { isCoverageOn } from '../../indexer/measure.ts';
import type { Snapshot } from '../../indexer/snapshot.ts';
import type { CoverageDocument, PackageCoverage } from '../../output/coverage.ts';
import { fullNameOf } from '../../runners/result.ts';
import type { Suites } from '../../runners/suites.ts';
import { statIfPresent } from '../../system/files.ts';
import { someOf } from '../../system/wording.ts';
import type { MeasuredPackage } from './measure-package.ts';

export function describePackage(
  { suite, run, problem }: MeasuredPackage,
  suites: Suites,
  coverage: Map<string, FileCoverage>,
): PackageCoverage {
  const count = (status: string): number => run?.tests.filter((test) => test.status === status).length ?? 0;
  const own = suites.sourcesOf(suite).flatMap((file) => coverage.get(file) ?? []);
  return {
    path: suite.folder || '.',
    runner: suite.runner,
    fallback: suite.fallback,
    tests: { passed: count('passed'), failed: count('failed'), skipped: count('skipped') },
    totals: problem ? null : sumOfTotals(own.map(totalsOf)),
    problem: problem ? { code: problem.code, message: problem.message, hint: problem.hint } : null,
  };
}

export function failuresOf({ run }: MeasuredPackage): CoverageDocument['failures'] {
  const named = (run?.tests ?? []).map((test) => ({ ...test, test: fullNameOf(test) }));
  return [...(run?.loadErrors ?? []).map((error) => ({ ...error, test: null })), ...named].flatMap(
    ({ file, test, failure }) =>
      failure ? { file, line: failure.line ?? null, test, category: failure.category, message: failure.message } : [],
  );
}

export function reportWarnings(project: Project, { reports }: Snapshot, report: string, started: number): string[] {
  if (!isCoverageOn(project)) return ['heal.toml turns coverage off, so `heal status` will not use this report.'];
  const others = reports.found.map(({ path }) => path).filter((path) => path !== report);
  if (others.length === reports.found.length)
    return [`Add ${report} to features.test.coverage.lcov_paths, or \`heal status\` will not read it.`];
  const older = others.filter(
    (path) => (statIfPresent(resolve(project.repository.root, path))?.mtimeMs ?? 0) < started,
  );
  return older.length > 0
    ? [`\`heal status\` also reads the older ${older.join(', ')}. Delete what is out of date.`]
    : [];
}

export function untrackedWarning(snapshot: Snapshot, measured: string[]): string[] {
  const untracked = measured.filter((file) => !snapshot.fileAt(file));
  return untracked.length > 0 ? [`\`heal status\` leaves out ${someOf(untracked)} until you run \`git add\`.`] : [];
}
