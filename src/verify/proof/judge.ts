// Decides whether a test catches a fault in one target that nothing else does. It stops at the first such catch.
import type { BrokenFile } from '../../runners/measurement.ts';
import { counted } from '../../system/wording.ts';
import type { Mutant } from '../mutants/mutants.ts';
import type { Evidence } from './evidence.ts';
import { gistOf } from './stability.ts';
import type { Reaction } from './executor.ts';
import { type CandidateTest, type ProofVerdict, faultOf, proved, rejected } from './verdict.ts';

/** `seen` is how the test has met the mutants of other targets, and grows until it holds `most`. */
export async function judge(
  evidence: Evidence,
  test: CandidateTest,
  seen: Reaction[],
  most: number,
): Promise<ProofVerdict> {
  const { executor, target, mutants } = evidence.hearing;
  const catches: Mutant[] = [];
  const ownThrows: Mutant[] = [];
  const keepFor = async (mutant: Mutant): Promise<ProofVerdict | undefined> => {
    const answer = evidence.rivalFor(mutant) ? undefined : await evidence.suiteOn(mutant);
    if (!answer || !('whyNew' in answer)) return void catches.push(mutant);
    const isConfirmed = await evidence.confirm(test, mutant);
    const trouble = await executor.troubleAlone(test);
    if (trouble !== undefined) return leansOnOthers(trouble);
    return isConfirmed ? proved(test, target, mutant, answer.whyNew) : undefined;
  };
  for (const mutant of mutants) {
    const isPointless = seen.length >= most || (catches.length > 0 && evidence.isTooDear(mutant));
    const reaction = isPointless ? undefined : await evidence.reactionOf(test, mutant);
    if (reaction) seen.push(reaction);
    if (reaction === 'own_throw') ownThrows.push(mutant);
    const verdict = reaction === 'caught' ? await keepFor(mutant) : undefined;
    if (verdict) return verdict;
  }
  for (const mutant of catches.length > 0 ? ownThrows : []) {
    const verdict = await keepFor(mutant);
    if (verdict) return verdict;
  }
  return (await nothingNew(evidence, catches)) ?? nothingCaught(evidence, seen);
}

export function leansOnOthers(trouble: string): ProofVerdict {
  return rejected('flaky', `It passed five times, but not when it ran by itself: ${trouble}`);
}

async function nothingNew(evidence: Evidence, catches: Mutant[]): Promise<ProofVerdict | undefined> {
  const { target, mutants } = evidence.hearing;
  // Mutants were passed over then, so nothing can be said of all that the test catches.
  const isCutShort = mutants.some((mutant) => evidence.isTooDear(mutant));
  let noticed: string | undefined;
  let unheard: BrokenFile | undefined;
  for (const mutant of catches) {
    const rival = evidence.rivalFor(mutant)?.name;
    const answer = await evidence.suiteOn(mutant);
    if (answer && 'unheard' in answer) unheard ??= answer.unheard;
    if (answer && 'noticedBy' in answer) noticed ??= `${answer.noticedBy} fails on ${faultOf(target, mutant)}.`;
    else if (rival !== undefined && !isCutShort) {
      const detail = `Tests kept before it notice all that it adds. "${rival}" fails on ${faultOf(target, mutant)}.`;
      return rejected('duplicate_protects', detail);
    }
  }
  if (catches.length === 0) return undefined;
  if (unheard) {
    const detail = `It catches faults only on lines that the suite runs, and tests in ${unheard.file || 'the suite'} do not pass in the copy:`;
    return rejected('suite_not_asked', `${detail} ${gistOf(unheard.cause)}`);
  }
  if (!mutants.some((mutant) => evidence.isTooDear(mutant)))
    return rejected('covered_elsewhere', `The suite notices all that it catches: ${noticed}`);
  const sentences = [
    'It catches faults only on lines that the suite runs, and finding one that the suite misses would take too long.',
    noticed,
  ];
  return rejected('suite_not_asked', sentences.filter(Boolean).join(' '));
}

function nothingCaught({ hearing: { subject, target } }: Evidence, seen: Reaction[]): ProofVerdict {
  const crashes = seen.filter((reaction) => reaction === 'broke' || reaction === 'own_throw').length;
  const sentences = [
    seen.length > 0 && `It caught none of ${counted(seen.length, 'mutant')} with an assertion.`,
    crashes > 0 && `${crashes} made it crash or time out, which is no catch.`,
    seen.length === 0 && subject.mutants.length > 0 && `It runs no line of ${target.target} that has a working mutant.`,
    seen.length === 0 &&
      subject.mutants.length === 0 &&
      subject.withheld === undefined &&
      `${target.target} has nothing to mutate but logging and what guards a destructive call.`,
    subject.withheld !== undefined && `Code of ${target.target} is not mutated: it ${subject.withheld}.`,
  ];
  return rejected('no_credible_regression', sentences.filter(Boolean).join(' '));
}
