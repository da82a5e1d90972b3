// Decides whether a test catches a fault in one target that nothing else does. It stops at the first such catch.
import { counted } from '../../system/wording.ts';
import type { Mutant } from '../mutants/mutants.ts';
import type { Allowance, Evidence } from './evidence.ts';
import type { Reaction } from './trial.ts';
import { type Candidate, type Verdict, faultOf, proved, rejected } from './verdict.ts';

/** How often one test may send a mutant through a large suite. */
const MOST_SWEEPS = 4;

/** `seen` is how the test has met the mutants of other targets, and grows until it holds `most`. */
export async function judge(evidence: Evidence, test: Candidate, seen: Reaction[], most: number): Promise<Verdict> {
  const { trial, target, mutants } = evidence.hearing;
  const catches: Mutant[] = [];
  const ownThrows: Mutant[] = [];
  const sweeps = { left: MOST_SWEEPS };
  const keepFor = async (mutant: Mutant): Promise<Verdict | undefined> => {
    const answer = evidence.rivalFor(mutant) ? undefined : await evidence.suiteOn(mutant, sweeps);
    if (!answer || 'noticedBy' in answer) return void catches.push(mutant);
    const isConfirmed = await evidence.confirm(test, mutant);
    const trouble = await trial.troubleAlone(test);
    if (trouble !== undefined) return leansOnOthers(trouble);
    return isConfirmed ? proved(test, target, mutant, answer.whyNew) : undefined;
  };
  for (const mutant of mutants) {
    const reaction = seen.length < most ? await evidence.reactionOf(test, mutant) : undefined;
    if (reaction) seen.push(reaction);
    if (reaction === 'own_throw') ownThrows.push(mutant);
    const verdict = reaction === 'caught' ? await keepFor(mutant) : undefined;
    if (verdict) return verdict;
  }
  for (const mutant of catches.length > 0 ? ownThrows : []) {
    const verdict = await keepFor(mutant);
    if (verdict) return verdict;
  }
  return (await nothingNew(evidence, catches, sweeps)) ?? nothingCaught(evidence, seen);
}

export function leansOnOthers(trouble: string): Verdict {
  return rejected('flaky', `It passed five times, but not when it ran by itself: ${trouble}`);
}

/** The test is refused either way, so no long run is spent on choosing the reason. */
async function nothingNew(evidence: Evidence, catches: Mutant[], sweeps: Allowance): Promise<Verdict | undefined> {
  let covered: Verdict | undefined;
  for (const mutant of catches) {
    const fault = faultOf(evidence.hearing.target, mutant);
    const rival = evidence.rivalFor(mutant)?.name;
    const answer = await evidence.suiteOn(mutant, { left: 0 });
    if (answer && 'noticedBy' in answer) {
      const extent = sweeps.left < 0 ? `what it catches, as far as ${MOST_SWEEPS} runs show` : 'all that it catches';
      covered ??= rejected('covered_elsewhere', `The suite notices ${extent}: ${answer.noticedBy} fails on ${fault}.`);
    } else if (rival !== undefined) {
      const detail = `Tests kept before it notice all that it adds. "${rival}" fails on ${fault}.`;
      return rejected('duplicate_protects', detail);
    }
  }
  return covered;
}

function nothingCaught({ hearing: { subject, target } }: Evidence, seen: Reaction[]): Verdict {
  const crashes = seen.filter((reaction) => reaction === 'broke' || reaction === 'own_throw').length;
  const sentences = [
    seen.length > 0 && `It caught none of ${counted(seen.length, 'mutant')} with an assertion.`,
    crashes > 0 && `${crashes} made it crash or time out, which is no catch.`,
    seen.length === 0 && subject.mutants.length > 0 && `It runs no line of ${target.target} that has a working mutant.`,
    seen.length === 0 &&
      subject.mutants.length === 0 &&
      `${target.target} has nothing to mutate but logging and what guards a destructive call.`,
  ];
  return rejected('no_credible_regression', sentences.filter(Boolean).join(' '));
}
