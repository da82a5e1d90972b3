// One batch's way through the stages that write and judge tests.
import { type Attempt, type AttemptResult, type StageResult, hasEnded } from '../attempt.ts';
import { admit } from '../gate/fence.ts';
import { gate } from '../gate/gate.ts';
import { declinedIn, generate } from '../generate/generate.ts';
import { failingApart } from '../heal/failing.ts';
import { heal } from '../heal/heal.ts';
import { NOTHING, type Proposal, cutDown, isKept } from '../proposals/proposal.ts';
import { prove } from '../prove/prove.ts';
import { marked, sortOut, withPlaceholder } from '../tdd/red.ts';

type Stage = (attempt: Attempt, proposal: Proposal) => Promise<StageResult>;

export function serve(attempt: Attempt): Promise<AttemptResult> {
  // A repair may have hollowed a test out, so the gate comes twice.
  return generateAnd(attempt, [gate, heal, gate, prove]);
}

export async function serveRed(attempt: Attempt): Promise<AttemptResult> {
  return generateAnd(await withPlaceholder(attempt), [gate, sortOut, gate], marked);
}

async function generateAnd(attempt: Attempt, stages: Stage[], finish?: typeof marked): Promise<AttemptResult> {
  const answer = await generate(attempt);
  const declined = declinedIn(answer);
  let last = await admit(attempt, answer, declined);
  for (const stage of stages) if (!hasEnded(last)) last = await stage(attempt, last);
  if (hasEnded(last)) return { ...last, declined };
  const passing = await cutDown(last, isKept);
  const kept = passing.tests.length > 0 ? ((await finish?.(attempt, passing)) ?? passing) : NOTHING;
  return { kept, declined, failing: await failingApart(attempt, last, kept) };
}
