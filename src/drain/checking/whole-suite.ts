// The whole suite with the new tests in it: each of them passes there, nothing is newly red, and no coverage is lost.
import { fullNameOf } from '../../runners/result.ts';
import type { Suite } from '../../runners/runner.ts';
import { type Gauge, type Measurement, measure, suiteName, timeLimitAfter } from '../measuring.ts';
import { type NewTest, type Proposal, cutDown, isKept, keepOnly, sameAs, settle } from '../proposals/proposal.ts';
import { keyOf, resultsOf } from '../../verify/proof/results.ts';
import { note } from '../session.ts';

interface Harm {
  /** The same for the same harm in another run. */
  key: string;
  reason: string;
  detail: string;
}

/** `own` are the tests of `proposal` that this suite runs. Gives what remains, and the suite's run with it. */
export async function checkSuite(
  gauge: Gauge,
  [suite, before]: [Suite, Measurement],
  proposal: Proposal,
  own: NewTest[],
): Promise<{ proposal: Proposal; run: Measurement }> {
  const { session } = gauge;
  const excused = new Set<string>();
  const tryWith = async (tests: NewTest[]): Promise<{ run: Measurement; harms: Harm[] }> => {
    const part = await keepOnly(proposal, (test) => !own.some(sameAs(test)) || tests.some(sameAs(test)));
    const run = await measure(gauge, suite, part.edits, timeLimitAfter(before) + tests.length * 5000);
    const added = part.tests.filter((test) => tests.some(sameAs(test)));
    return { run, harms: harmsOf(before, run, added).filter(({ key }) => !excused.has(key)) };
  };
  session.audience.step(`Running the whole suite (${suiteName(suite)})`);
  const whole = await tryWith(own);
  if (whole.harms.length === 0) return { proposal, run: whole.run };

  session.audience.step('Finding the test that upsets the suite');
  let good = { tests: [] as NewTest[], run: before };
  if (whole.harms.some(({ reason }) => reason !== 'not_collected')) {
    for (const { key, detail } of (await tryWith([])).harms) {
      excused.add(key);
      note(session, `Also without the new tests: ${detail}`);
    }
  }
  // Halving finds k culprits among n tests in about k log n runs. The first try is the second for the whole set.
  const admit = async (tests: NewTest[]): Promise<void> => {
    const { run, harms } = await tryWith([...good.tests, ...tests]);
    const [[harm], [only, second]] = [harms, tests];
    if (!harm) good = { tests: [...good.tests, ...tests], run };
    else if (only && !second) settle(only, 'reject', harm.reason, harm.detail);
    else for (const half of [tests.slice(0, tests.length >> 1), tests.slice(tests.length >> 1)]) await admit(half);
  };
  rejectUnsteady(own, before, whole.run);
  if (own.some(isKept)) await admit(own.filter(isKept));
  return { proposal: await cutDown(proposal, isKept), run: good.run };
}

/** A new test that fails here has both passed and failed, and one that is absent from a finished run will never run. */
function rejectUnsteady(tests: NewTest[], before: Measurement, run: Measurement): void {
  for (const test of tests) {
    const harm = harmTo(test, new Set(before.tests.map(keyOf)), run);
    const isSure = harm?.reason === 'flaky' || (run.coverage !== undefined && run.loadErrors.length === 0);
    if (harm && isSure) settle(test, 'reject', harm.reason, harm.detail);
  }
}

function harmTo(test: NewTest, known: Set<string>, run: Measurement): Harm | undefined {
  const results = resultsOf(test, run.tests, known);
  const failure = results.find(({ status }) => status === 'failed')?.failure;
  const key = `new ${test.file} ${test.name}`;
  if (failure) return { key, reason: 'flaky', detail: `It failed as part of the whole suite: ${failure.message}` };
  if (results.some(({ status }) => status === 'passed')) return undefined;
  return { key, reason: 'not_collected', detail: "The project's own test command does not run it." };
}

export function harmsOf(before: Measurement, run: Measurement, added: NewTest[]): Harm[] {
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

/** By count, because some tests get another name in every run. */
function silenced(before: Measurement, run: Measurement): string[] {
  const balance = new Map<string, number>();
  const count = (tests: Measurement['tests'], step: number): void =>
    tests
      .filter(({ status }) => status !== 'skipped')
      .forEach(({ file }) => balance.set(file, (balance.get(file) ?? 0) + step));
  count(before.tests, 1);
  count(run.tests, -1);
  return [...balance].filter(([, missing]) => missing > 0).map(([file]) => file);
}
