import type { TestLabel } from '../../generators/generator.ts';
import { isInFixtures } from '../../languages/test-data.ts';
import { RUNNERS } from '../../runners/runners.ts';
import { groupBy } from '../../system/collections.ts';
import { fence } from '../../verify/fence/fence.ts';
import { type Attempt, type StageResult, ended, enrol } from '../attempt.ts';
import { isSettingsFile } from '../check/tools/find.ts';
import { note } from '../context.ts';
import { onlyExporting } from '../heal/seams.ts';
import type { SavedCall } from '../journal.ts';
import { type FileEdit, asRead } from '../proposals/edits.ts';
import { type ProposedTest, proposalOf, settle } from '../proposals/proposal.ts';
import { withoutSecrets } from '../proposals/secrets.ts';
import type { Stop } from '../results.ts';
import type { DrainTask } from '../task.ts';

const MOST_QUOTED = 3;

/** The generator's answer as a proposal. One that is empty or oversteps ends the attempt. */
export async function admit(attempt: Attempt, answer: SavedCall, declined: Map<string, Stop>): Promise<StageResult> {
  const open = attempt.batch.filter(({ target }) => !declined.has(target.target));
  const breaches = await breachesOf(attempt, answer.edits, answer.links);
  if (breaches.length > 0) {
    const more = breaches.length > MOST_QUOTED ? ` (and ${breaches.length - MOST_QUOTED} more)` : '';
    const detail = `The attempt was discarded: ${breaches.slice(0, MOST_QUOTED).join('; ')}${more}.`;
    await reportSeam(attempt, answer.edits);
    return ended({ reason: 'fence', detail });
  }
  if (answer.edits.length === 0) {
    const detail = answer.failure ?? `The generator changed no file that could land. ${answer.remark ?? ''}`.trim();
    return ended({ reason: answer.unaffordable ? 'cost_limit' : 'generator_failed', detail });
  }
  if (answer.failure) note(attempt, `${answer.target}: ${answer.failure} What it had written was judged.`);
  const proposal = await proposalOf(answer.edits, [], (open[0] ?? attempt.batch[0]).target.target);
  applyLabels(proposal.tests, answer.tests ?? [], open);
  enrol(attempt, proposal.tests);
  return (await withoutSecrets(proposal)) ?? ended();
}

/** Namesakes take their labels in order. */
function applyLabels(tests: ProposedTest[], labels: TestLabel[], open: DrainTask[]): void {
  const byName = groupBy(labels, ({ name }) => name);
  for (const test of tests) {
    const label = byName.get(test.name)?.shift();
    if (!label) continue;
    if (open.some(({ target }) => target.target === label.target)) test.target = label.target;
    test.leads = label.leads;
    if (label.pins) test.record.pins = label.pins;
  }
}

/** When the breach was to export something, the tests that came with it get that as their reason. */
async function reportSeam(attempt: Attempt, edits: FileEdit[]): Promise<void> {
  const [{ suite, target }] = attempt.batch;
  const exporting = await onlyExporting(edits.filter(({ path }) => !suite.isTest(path)));
  if (!exporting) return;
  const { tests } = await proposalOf(
    edits.filter(({ path }) => suite.isTest(path)),
    [],
    target.target,
  );
  for (const test of tests) settle(test, 'reject', 'needs_seam', `It came with a new export in ${exporting.path}.`);
  enrol(attempt, tests);
}

/** What `edits` do besides adding tests. They start from the attempt's base. */
export async function breachesOf({ request, batch }: Attempt, edits: FileEdit[], links: string[]): Promise<string[]> {
  const [{ suite, target }] = batch;
  const { violations } = await fence(edits.map(asRead), {
    isTest: suite.isTest,
    sharedProcess: RUNNERS[suite.runner].sharedProcess ?? false,
  });
  const strays = request.shard ? edits.filter(({ path }) => path !== target.test_file) : [];
  const settings = edits.filter(
    ({ path }) => isSettingsFile(path) && !isInFixtures(path) && !violations.some(({ file }) => file === path),
  );
  return [
    ...violations.map(({ report }) => report),
    ...settings.map(({ path }) => `${path} holds settings, and is no test or fixture`),
    ...links.map((link) => `${link} is not a regular file`),
    ...strays.map(({ path }) => `${path} was written, and a shard may write only ${target.test_file}`),
  ];
}
