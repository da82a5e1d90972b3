import type { Attempt } from '../attempt.ts';
import { setFailingAside } from '../heal/failing.ts';
import { NOTHING, type Proposal, cutDown, isKept } from '../proposals/proposal.ts';
import { admit } from '../gate/fence.ts';
import { gate } from '../gate/gate.ts';
import { generate } from '../generate/generate.ts';
import { heal } from '../heal/heal.ts';
import { prove } from '../prove/prove.ts';

/** Takes one batch through the steps, and gives the tests that came through. A step that gives nothing ends it. */
export async function serve(attempt: Attempt): Promise<Proposal> {
  const proposed = await admit(attempt, await generate(attempt));
  const gated = proposed && (await gate(attempt, proposed));
  const healed = gated && (await heal(attempt, gated));
  const judged = healed && (await gate(attempt, healed));
  if (!judged) return NOTHING;
  const proved = await prove(attempt, judged);
  const passing = await cutDown(proved, isKept);
  const kept = passing.tests.length > 0 ? passing : NOTHING;
  await setFailingAside(attempt, proved, kept);
  return kept;
}
