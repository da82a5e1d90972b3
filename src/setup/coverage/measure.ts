// `heal coverage`: runs each package's tests in the working tree, writes one report, and records the run.
import type { Project } from '../../config/project.ts';
import { type FileCoverage, sumOfTotals, totalsOf } from '../../coverage/file-coverage.ts';
import { formatLcov } from '../../coverage/format-lcov.ts';
import { mergeCoverage } from '../../coverage/merge.ts';
import { calibrate } from '../../findings/calibrate.ts';
import { totalsOfSources } from '../../indexer/snapshot.ts';
import { takeSnapshot } from '../../indexer/take-snapshot.ts';
import { type CoverageDocument, describeTotals } from '../../output/coverage.ts';
import { withoutDoubts } from '../../runners/measurement.ts';
import type { Suite } from '../../runners/runner.ts';
import { learnSecrets } from '../../runners/secrets/secrets.ts';
import { withServices } from '../../runners/services/with-services.ts';
import { conditionsOf, suitesFile } from '../../runners/stored-suites.ts';
import { type Suites, findSuites } from '../../runners/suites.ts';
import { unbuiltNotes } from '../../runners/switches/unbuilt.ts';
import { PER_TEST_FILE, formatPerTest } from '../../store/per-test.ts';
import { RUN_COVERAGE, newRunId, saveRun } from '../../store/runs.ts';
import { treeStateOf } from '../../store/tree-state.ts';
import { groupBy } from '../../system/collections.ts';
import { HealError } from '../../system/errors.ts';
import { compareText, isWithin } from '../../system/paths.ts';
import { renewConditions } from './conditions/renew.ts';
import { describePackage, failuresOf, reportWarnings, untrackedWarning } from './describe.ts';
import { doubtsOf, problemOfAll, recordsOf } from './doubts.ts';
import { readEarlierReport } from './earlier-report.ts';
import { recordLastRun, recordUnrunTests } from './last-run.ts';
import { type MeasureOptions, type MeasuredPackage, measurePackage } from './measure-package.ts';
import { destinationOf, restoreReport, writeReport } from './write-report.ts';

/** `paths` chooses the packages that hold them or lie in them. Throws when no package could be measured. */
export async function measureCoverage(
  project: Project,
  options: MeasureOptions & { paths?: string[] },
): Promise<CoverageDocument> {
  const { repository } = project;
  const report = destinationOf(project);
  const first = await takeSnapshot(project, { onProgress: options.onProgress });
  const earlier = readEarlierReport(repository, first, report);
  const known = await recordsOf(first, earlier.current);
  const started = Date.now();
  await learnSecrets(repository.root);
  const [suites, before] = await Promise.all([findSuites(project), treeStateOf(repository)]);
  const conditions = await conditionsOf(project);
  const warnings: string[] = [];
  const packages = await measurePackages(project, suites, options, warnings);
  const measured = new Set(packages.filter(({ problem }) => !problem).map(({ suite }) => suite));
  const merged = mergedCoverage(suites, packages);
  const doubts = await doubtsOf(repository.root, suites, packages, merged);
  const coverage = withoutDoubts(merged, doubts.files, known);
  const hasMoved = (await treeStateOf(repository)).fingerprint !== before.fingerprint;
  const isMeasurement = measured.size > 0 && [...merged.keys()].some((file) => !doubts.files.has(file));
  if (isMeasurement) await writeReport(project, earlier, { coverage, suites, measured, doubted: doubts.files });
  else await restoreReport(repository, earlier);
  const snapshot = await takeSnapshot(project, { onProgress: options.onProgress });
  await recordUnrunTests(repository, snapshot, suites, packages);
  await recordLastRun(repository, { before: first, after: snapshot }, packages, doubts.broken);
  if (!isMeasurement) throw problemOfAll(packages, doubts);
  const plain = { suites, packages, coverage: merged, doubted: doubts.files };
  const decided = await renewConditions(project, plain, options, (text) => warnings.push(text));

  const files = [...coverage].map(([path, lines]) => ({ path, ...totalsOf(lines) }));
  const untested = files.filter((file) => file.lines_hit === 0 && file.lines_found > 0);
  const isRead = snapshot.reports.found.some(({ path }) => path === report);
  const reach = packages.flatMap((each) => each.reach);
  const document: CoverageDocument = {
    version: 1,
    run_id: newRunId(),
    report,
    totals: (isRead && totalsOfSources(snapshot)) || sumOfTotals(files),
    packages: packages.map((each) => describePackage(each, suites, coverage)),
    files,
    untested_files: untested.sort((a, b) => b.lines_found - a.lines_found).map(({ path }) => path),
    failures: packages.flatMap(failuresOf),
    broken_runs: doubts.broken,
    ...decided,
    per_test: options.perTest ? reach.length : null,
    calibration_due: (await calibrate(project, snapshot, false)).usable.includes('coverage_pct'),
    warnings: [
      ...warnings,
      ...packages.flatMap(({ run }) => (run ? unbuiltNotes(run) : [])),
      ...(hasMoved ? ['The working tree changed while the tests ran, so some figures may describe older code.'] : []),
      ...(options.perTest && reach.length === 0 ? ['This runner cannot tell which test runs what.'] : []),
      ...untrackedWarning(snapshot, [...coverage.keys()]),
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

async function measurePackages(
  project: Project,
  suites: Suites,
  options: MeasureOptions & { paths?: string[] },
  warnings: string[],
): Promise<MeasuredPackage[]> {
  const packages: MeasuredPackage[] = [];
  try {
    const chosen = choose(suites, options.paths ?? []);
    await withServices(project, { step: options.onProgress, warn: (text) => warnings.push(text) }, async () => {
      for (const suite of chosen) packages.push(await measurePackage(project.repository.root, suites, suite, options));
    });
  } finally {
    options.onProgress('');
  }
  return packages;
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
