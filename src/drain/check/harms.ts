// What a run of the whole suite with new tests in it has that the baseline had not.
import { type TestResult, fullNameOf } from '../../runners/result.ts';
import { unbuiltAt } from '../../runners/switches/unbuilt.ts';
import { groupBy } from '../../system/collections.ts';
import { keyOf, resultsOf } from '../../verify/proof/results.ts';
import type { MeasuredRun } from '../copy/measuring.ts';
import type { ProposedTest } from '../proposals/proposal.ts';

export interface Harm {
  /** The same for the same harm in another run. */
  key: string;
  reason: string;
  detail: string;
}

export interface HarmCheck {
  run: MeasuredRun;
  harms: Harm[];
}

/** Timing and chance move the coverage of many suites, so a loss counts only if a second run shows it too. */
export async function findHarms(
  runSuite: () => Promise<MeasuredRun>,
  judge: (run: MeasuredRun) => Harm[],
): Promise<HarmCheck> {
  const isLoss = ({ reason }: Harm): boolean => reason === 'coverage_lost';
  const first = await runSuite();
  const suspected = judge(first);
  if (suspected.length === 0 || !suspected.every(isLoss)) return { run: first, harms: suspected };
  const run = await runSuite();
  return { run, harms: judge(run).filter((harm) => !isLoss(harm) || suspected.some(({ key }) => key === harm.key)) };
}

export function harmTo(test: ProposedTest, known: Set<string>, run: MeasuredRun): Harm | undefined {
  const results = resultsOf(test, run.tests, known);
  const failure = results.find(({ status }) => status === 'failed')?.failure;
  const key = `new ${test.file} ${test.name}`;
  if (failure) return { key, reason: 'flaky', detail: `It failed as part of the whole suite: ${failure.message}` };
  if (results.some(({ status }) => status === 'passed')) return undefined;
  const why = unbuiltAt(run, test)?.reason;
  return {
    key,
    reason: 'not_collected',
    detail: `The project's own test command does not run it${why ? `: ${why}` : ''}.`,
  };
}

export function harmsOf(before: MeasuredRun, run: MeasuredRun, added: ProposedTest[]): Harm[] {
  const breaks = (key: string, detail: string): Harm => ({ key, reason: 'breaks_suite', detail });
  if (!run.coverage) return [breaks('end', `The suite ${run.outcome === 'timed_out' ? 'hangs' : 'ends early'}.`)];
  const passed = new Set(before.tests.filter(({ status }) => status === 'passed').map(keyOf));
  const failed = new Set(before.tests.filter(({ status }) => status === 'failed').map(keyOf));
  const known = new Set(before.tests.map(keyOf));
  return [
    ...run.loadErrors
      .filter(({ file }) => !before.loadErrors.some((old) => old.file === file))
      .map(({ file, failure }) => breaks(`load ${file}`, `${file || 'The run'} fails: ${failure.message}`)),
    ...run.tests
      .filter((test) => test.status === 'failed' && passed.has(keyOf(test)) && !failed.has(keyOf(test)))
      .map((test) => breaks(keyOf(test), `"${fullNameOf(test)}" in ${test.file} fails.`)),
    ...renamedFailures(before, run, added).map((test) =>
      breaks(`row ${test.file}`, `"${fullNameOf(test)}" in ${test.file} fails.`),
    ),
    ...added.flatMap((test) => harmTo(test, known, run) ?? []),
    ...silenced(before, run).map((file) => breaks(`fewer ${file}`, `Fewer of the tests in ${file} run.`)),
    ...run.altered
      .filter((file) => !before.altered.includes(file))
      .map((file) => breaks(`alters ${file}`, `Running the suite changes ${file}.`)),
    ...[...(before.coverage ?? [])]
      .filter(([file, { hitLines }]) => (run.coverage?.get(file)?.hitLines.length ?? 0) < hitLines.length)
      .map(([file]) => ({ key: `lines ${file}`, reason: 'coverage_lost', detail: `Less of ${file} is covered.` })),
  ];
}

/** Existing rows that get another name in every run, in the files where more of them fail than did. */
function renamedFailures(before: MeasuredRun, run: MeasuredRun, added: ProposedTest[]): TestResult[] {
  const [known, present] = [new Set(before.tests.map(keyOf)), new Set(run.tests.map(keyOf))];
  const own = new Set(added.flatMap((test) => resultsOf(test, run.tests, known)));
  const gone = groupBy(
    before.tests.filter((test) => !present.has(keyOf(test))),
    ({ file }) => file,
  );
  const failing = run.tests.filter((test) => test.failure && !known.has(keyOf(test)) && !own.has(test));
  return [...groupBy(failing, ({ file }) => file)].flatMap(([file, now]) =>
    now.length > (gone.get(file)?.filter(({ failure }) => failure).length ?? Infinity) ? now.slice(0, 1) : [],
  );
}

/** By count, because some tests get another name in every run. */
function silenced(before: MeasuredRun, run: MeasuredRun): string[] {
  const balance = new Map<string, number>();
  const count = (tests: MeasuredRun['tests'], step: number): void =>
    tests
      .filter(({ status }) => status !== 'skipped')
      .forEach(({ file }) => balance.set(file, (balance.get(file) ?? 0) + step));
  count(before.tests, 1);
  count(run.tests, -1);
  return [...balance].filter(([, missing]) => missing > 0).map(([file]) => file);
}
