import type { Brief } from '../../generators/brief.ts';
import type { CallPlace, CallResult, Suspicion } from '../../generators/generator.ts';
import { productBug } from '../../output/tests-wording.ts';
import { RUNNERS } from '../../runners/runners.ts';
import { HealError } from '../../system/errors.ts';
import { maskedData } from '../../system/masking.ts';
import { conclude } from '../assignment.ts';
import { type Attempt, announce, show } from '../attempt.ts';
import { environmentFor } from '../copy/environment.ts';
import { guardIgnored } from '../copy/ignored.ts';
import type { SavedCall } from '../journal.ts';
import { briefFor } from './brief.ts';
import { beyond, combined, isChange, refitted, spliced } from '../proposals/edits.ts';
import { NOTHING, type Proposal } from '../proposals/proposal.ts';
import { maskedEdit } from '../proposals/secrets.ts';
import { entered } from './budget.ts';

/** The first call of an attempt. Targets that the generator declines are concluded here. */
export async function generate(attempt: Attempt): Promise<SavedCall> {
  announce(attempt, 'writing tests');
  const answer = await callGenerator(attempt, NOTHING, { action: 'generate' });
  for (const { target, reason } of answer.declined ?? []) {
    const assignment = attempt.batch.find((each) => each.target.target === target);
    if (!assignment) continue;
    conclude(assignment.report, 'cannot_test', reason);
    assignment.unloadable = answer.unloadable;
  }
  answer.suspicions?.forEach((suspicion) => reportSuspicion(attempt, suspicion));
  return answer;
}

/** The answer's edits start from `proposal`. One that an interrupted run paid for is not asked for again. */
export async function callGenerator(
  attempt: Attempt,
  proposal: Proposal,
  wish: Pick<Brief, 'action'> & Partial<Brief>,
): Promise<SavedCall> {
  const { session, bench, baseline, base, batch } = attempt;
  const [{ target, suite }] = batch;
  await show(attempt, proposal);
  const recalled = session.journal.recall(target.target, wish.action);
  const stillFitting = recalled && refitted(bench.scratch.root, recalled.edits);
  if (recalled && stillFitting) return entered(session, { ...recalled, edits: stillFitting });

  const brief = maskedData({ ...(await briefFor(attempt, wish.action)), ...wish });
  const restoreIgnored = await guardIgnored(bench);
  const place: CallPlace = {
    project: session.project,
    snapshot: baseline.snapshot,
    suite,
    tree: bench.scratch,
    aside: bench.aside,
    environment: {
      ...environmentFor(bench.scratch, suite.folder),
      ...(await RUNNERS[suite.runner].environment?.(bench.scratch, suite.folder)),
    },
    withheld: session.withheld,
    progress: session.audience.detail,
  };
  const call = (budgetUsd?: number): Promise<CallResult> =>
    bench.scratch.withoutSecrets(() => session.generator.call(brief, { ...place, budgetUsd }));
  const result = await session.purse.spend(session, call);
  if (!result) {
    const failure = `The agent was not called, because --max-cost ${session.request.maxCost} is spent.`;
    return { failure, unaffordable: true, target: target.target, action: wish.action, edits: [], links: [] };
  }
  const { edits, links } = await bench.changes();
  const own = beyond(combined([...base.edits, ...proposal.edits]), edits)
    .map(spliced)
    .filter(isChange)
    .map(maskedEdit);
  const { obstacle } = result;
  if (obstacle && own.length === 0) throw new HealError(obstacle.code, obstacle.message, obstacle.hint);
  const answer = { ...maskedData(result), target: target.target, action: wish.action, edits: own, links };
  session.journal.remember(answer);
  await show(attempt, proposal);
  await restoreIgnored();
  return answer;
}

function reportSuspicion({ session }: Attempt, { file, line, test, expected, actual }: Suspicion): void {
  const bug = productBug({ file, line, test, expected, actual });
  const bugs = session.document.possible_product_bugs;
  if (!bugs.some((other) => other.report === bug.report && other.test === test)) bugs.push(bug);
}
