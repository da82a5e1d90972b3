import { RUNNERS } from '../../runners/runners.ts';
import type { Baseline } from '../baseline/baseline.ts';
import type { RunContext } from '../context.ts';
import { suiteName } from '../copy/measuring.ts';
import { type Proposal, cutDown, isKept, keepOnly, settle } from '../proposals/proposal.ts';
import type { DrainTask } from '../task.ts';
import { findOwnHarm } from './control.ts';

/** A package's own runner may collect a new e2e file too, and fail on it. Such tests are cut. */
export async function checkBeside(
  context: RunContext,
  baseline: Baseline,
  chosen: DrainTask[],
  kept: Proposal,
): Promise<Proposal> {
  const targets = chosen.filter(({ tier }) => tier === 'e2e').map(({ target }) => target.target);
  const isNew = (file: string): boolean => kept.edits.some(({ path, before }) => path === file && before === undefined);
  const tests = kept.tests.filter(({ target, file }) => targets.includes(target) && isNew(file));
  if (tests.length === 0) return kept;
  const { edits } = await keepOnly(kept, (test) => tests.includes(test));
  for (const [suite, before] of [...baseline.runs].filter(([{ runner }]) => !RUNNERS[runner].endToEnd)) {
    const { harm } = await findOwnHarm(context, [suite, before], { edits });
    if (!harm) continue;
    const detail = `${suiteName(suite)} must be told to leave out the e2e folder. ${harm.detail}`;
    for (const test of tests) settle(test, 'reject', harm.reason, detail);
  }
  return cutDown(kept, isKept);
}
