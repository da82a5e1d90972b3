// `heal coverage`: runs each package's tests in the working tree, writes one report, and records the run.
import { resolve } from 'node:path';
import type { Project } from '../../config/project.ts';
import { type FileCoverage, sumOfTotals, totalsOf } from '../../coverage/file-coverage.ts';
import { formatLcov } from '../../coverage/format-lcov.ts';
import { mergeCoverage } from '../../coverage/merge.ts';
import { calibrate } from '../../findings/calibrate.ts';
import { isCoverageOn } from '../../indexer/measure.ts';
import type { Snapshot } from '../../indexer/snapshot.ts';
import { takeSnapshot } from '../../indexer/take-snapshot.ts';
import { type CoverageDocument, type PackageCoverage, describeTotals } from '../../output/coverage.ts';
import { PER_TEST_FILE, formatPerTest } from '../../runners/per-test/record.ts';
import { fullNameOf } from '../../runners/result.ts';
import type { Suite } from '../../runners/runner.ts';
import { learnSecrets } from '../../runners/secrets/secrets.ts';
import { withServices } from '../../runners/services/with-services.ts';
import { conditionsOf, suitesFile } from '../../runners/stored-suites.ts';
import { type Suites, findSuites } from '../../runners/suites.ts';
import { RUN_COVERAGE, newRunId, saveRun } from '../../store/runs.ts';
import { treeStateOf } from '../../store/tree-state.ts';
import { groupBy } from '../../system/collections.ts';
import { HealError } from '../../system/errors.ts';
import { statIfPresent } from '../../system/files.ts';
import { compareText, isWithin } from '../../system/paths.ts';
import { readEarlierReport } from './earlier-report.ts';
import { type MeasureOptions, type MeasuredPackage, measurePackage } from './measure-package.ts';
import { destinationOf, writeReport } from './write-report.ts';

/** `paths` chooses the packages that hold them or lie in them. Throws when no package could be measured. */
export async function measureCoverage(
  project: Project,
  options: MeasureOptions & { paths?: string[] },
): Promise<CoverageDocument> {
  const { repository } = project;
  const report = destinationOf(project);
  const earlier = await readEarlierReport(project, report);
  const started = Date.now();
  await learnSecrets(repository.root);
  const [suites, before] = await Promise.all([findSuites(project), treeStateOf(repository)]);
  const conditions = await conditionsOf(project);
  const packages: MeasuredPackage[] = [];
  const warnings: string[] = [];
  try {
    const chosen = choose(suites, options.paths ?? []);
    await withServices(project, { step: options.onProgress, warn: (text) => warnings.push(text) }, async () => {
      for (const suite of chosen) packages.push(await measurePackage(repository.root, suites, suite, options));
    });
  } finally {
    options.onProgress('');
  }
  const measured = new Set(packages.filter(({ problem }) => !problem).map(({ suite }) => suite));
  if (measured.size === 0) throw (packages.find(({ suite }) => !suite.fallback) ?? packages[0])?.problem;

  const coverage = mergedCoverage(suites, packages);
  const hasMoved = (await treeStateOf(repository)).fingerprint !== before.fingerprint;
  await writeReport(project, earlier, { coverage, suites, measured });
  const snapshot = await takeSnapshot(project, { onProgress: options.onProgress });
  const files = [...coverage].map(([path, lines]) => ({ path, ...totalsOf(lines) }));
  const untested = files.filter((file) => file.lines_hit === 0 && file.lines_found > 0);
  const reach = packages.flatMap((each) => each.reach);
  const document: CoverageDocument = {
    version: 1,
    run_id: newRunId(),
    report,
    totals: sumOfTotals(files),
    packages: packages.map((each) => describePackage(each, suites, coverage)),
    files,
    untested_files: untested.sort((a, b) => b.lines_found - a.lines_found).map(({ path }) => path),
    failures: packages.flatMap(failuresOf),
    per_test: options.perTest ? reach.length : null,
    calibration_due: (await calibrate(project, snapshot, false)).usable.includes('coverage_pct'),
    warnings: [
      ...warnings,
      ...(hasMoved ? ['The working tree changed while the tests ran, so some figures may describe older code.'] : []),
      ...(options.perTest && reach.length === 0 ? ['This runner cannot tell which test runs what.'] : []),
      ...reportWarnings(project, snapshot, report, started),
    ],
  };
  const kept = packages.flatMap(({ suite, run, problem }) =>
    run && !problem ? { suite, run, conditions: hasMoved ? undefined : conditions } : [],
  );
  await saveRun(repository, {
    id: document.run_id,
    kind: 'coverage',
    summary: describeTotals(document.totals),
    document,
    files: {
      ...suitesFile(repository, suites, kept),
      [RUN_COVERAGE]: formatLcov(coverage),
      ...(reach.length > 0 && { [PER_TEST_FILE]: formatPerTest(reach) }),
    },
    // Otherwise it is taken now, with the report in it where git does not ignore that.
    tree: hasMoved ? before : undefined,
  });
  return document;
}

function choose(suites: Suites, paths: string[]): Suite[] {
  const holds = (suite: Suite, path: string): boolean =>
    [...suites.sourcesOf(suite), ...suites.testFilesOf(suite)].some((file) => isWithin(path, file));
  const chosen = suites.withTests().filter((suite) => paths.length === 0 || paths.some((path) => holds(suite, path)));
  if (chosen.length > 0) return chosen;
  throw new HealError(
    'no_tests',
    `heal found no tests that it can run${paths.length > 0 ? ` for ${paths.join(', ')}` : ''}.`,
    '`heal tests` writes the first ones. For tests elsewhere or under another runner, set features.test.test_paths or [tests.custom_runner] in heal.toml.',
  );
}

/** One package's tests may run another's code. */
function mergedCoverage(suites: Suites, packages: MeasuredPackage[]): Map<string, FileCoverage> {
  const measured = packages.flatMap(({ run }) => [...(run?.coverage ?? [])]).filter(([file]) => suites.isSource(file));
  const parts = groupBy(measured, ([file]) => file);
  const merged = (ofFile: typeof measured): FileCoverage => {
    const all = ofFile.map(([, lines]) => lines);
    // Tools disagree on which lines count, and a part that ran nothing would only add its own to the missed ones.
    const ran = all.filter(({ hitLines }) => hitLines.length > 0);
    return mergeCoverage(ran.length > 0 ? ran : all);
  };
  return new Map([...parts].sort(([a], [b]) => compareText(a, b)).map(([file, all]) => [file, merged(all)]));
}

function describePackage(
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

function failuresOf({ run }: MeasuredPackage): CoverageDocument['failures'] {
  const named = (run?.tests ?? []).map((test) => ({ ...test, test: fullNameOf(test) }));
  return [...(run?.loadErrors ?? []).map((error) => ({ ...error, test: null })), ...named].flatMap(
    ({ file, test, failure }) =>
      failure ? { file, line: failure.line ?? null, test, category: failure.category, message: failure.message } : [],
  );
}

function reportWarnings(project: Project, { reports }: Snapshot, report: string, started: number): string[] {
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
