import type { Brief } from '../../generators/brief.ts';
import type { CallPlace, CallResult } from '../../generators/generator.ts';
import { RUNNERS } from '../../runners/runners.ts';
import { HealError } from '../../system/errors.ts';
import { maskedData } from '../../system/masking.ts';
import { type Attempt, announce, show } from '../attempt.ts';
import { environmentFor } from '../copy/environment.ts';
import { guardIgnored } from '../copy/ignored.ts';
import type { SavedCall } from '../journal.ts';
import { beyond, combined, isChange, refitted, spliced } from '../proposals/edits.ts';
import { NOTHING, type Proposal } from '../proposals/proposal.ts';
import { maskedEdit } from '../proposals/secrets.ts';
import type { Stop } from '../results.ts';
import { briefFor } from './brief.ts';

/** The first call of an attempt. */
export async function generate(attempt: Attempt): Promise<SavedCall> {
  announce(attempt, 'writing tests');
  const answer = await callGenerator(attempt, NOTHING, { action: 'generate' });
  for (const mismatch of answer.suspicions ?? []) attempt.reporter.emit({ type: 'suspicion', mismatch });
  return answer;
}

export function declinedIn({ declined = [], unloadable }: SavedCall): Map<string, Stop> {
  return new Map(declined.map(({ target, reason }) => [target, { reason: 'cannot_test', detail: reason, unloadable }]));
}

/** The answer's edits start from `proposal`. One that an interrupted run paid for is not asked for again. */
export async function callGenerator(
  attempt: Attempt,
  proposal: Proposal,
  wish: Pick<Brief, 'action'> & Partial<Brief>,
): Promise<SavedCall> {
  const { bench, baseline, base, batch } = attempt;
  const [{ target, suite }] = batch;
  await show(attempt, proposal);
  const recalled = attempt.journal.recall(target.target, wish.action);
  const stillFitting = recalled && refitted(bench.scratch.root, recalled.edits);
  if (recalled && stillFitting) return attempt.costBudget.charge({ ...recalled, edits: stillFitting });

  const brief = maskedData({ ...(await briefFor(attempt, wish.action)), ...wish });
  const restoreIgnored = await guardIgnored(bench);
  const place: CallPlace = {
    project: attempt.project,
    snapshot: baseline.snapshot,
    suite,
    tree: bench.scratch,
    aside: bench.aside,
    environment: {
      ...environmentFor(bench.scratch, suite.folder),
      ...(await RUNNERS[suite.runner].environment?.(bench.scratch, suite.folder)),
    },
    withheld: attempt.withheld,
    progress: attempt.reporter.detail,
  };
  const call = (budgetUsd?: number): Promise<CallResult> =>
    attempt.generator.local
      ? attempt.generator.call(brief, { ...place, scratch: bench.scratch })
      : bench.scratch.withoutSecrets(() => attempt.generator.call(brief, { ...place, budgetUsd }));
  const result = await attempt.costBudget.spend(call);
  if (!result) {
    const failure = `The agent was not called, because --max-cost ${attempt.request.maxCost} is spent.`;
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
  attempt.journal.remember(answer);
  await show(attempt, proposal);
  await restoreIgnored();
  return answer;
}
