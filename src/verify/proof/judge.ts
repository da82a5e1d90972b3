// Decides whether a test catches a fault in one target that nothing else does. It stops at the first such catch.
import type { BrokenFile } from '../../runners/measurement.ts';
import { counted } from '../../system/wording.ts';
import type { MutantEvaluation } from './evaluation.ts';
import { type MutantResult, type SuiteResult, isTooSlow } from './mutant-result.ts';
import { gistOf } from './stability.ts';
import { type CandidateTest, type ProofVerdict, faultOf, proved, rejected } from './verdict.ts';

/** For a test whose generator has said which mutants it catches, the others are tried only this long. */
const LONG_SHOTS_MS = 20_000;

/** `met` holds the mutants of other targets on which the test had a result, and grows until it holds `most`. */
export async function judge(
  evaluation: MutantEvaluation,
  test: CandidateTest,
  met: MutantResult[],
  most: number,
): Promise<ProofVerdict> {
  const { executor, target } = evaluation.request;
  const catches: MutantResult[] = [];
  const ownThrows: MutantResult[] = [];
  const keepFor = async (result: MutantResult): Promise<ProofVerdict | undefined> => {
    const whyNew = evaluation.rivalFor(result) ? undefined : noveltyOf(await evaluation.askSuite(result));
    if (whyNew === undefined) return void catches.push(result);
    const isConfirmed = await evaluation.confirm(result, test);
    const trouble = await executor.troubleAlone(test);
    if (trouble !== undefined) return leansOnOthers(trouble);
    return isConfirmed ? proved(test, target, result.mutant, whyNew) : undefined;
  };
  const isLead = ({ mutant }: MutantResult): boolean => test.leads?.includes(mutant.id) ?? true;
  const start = performance.now();
  for (const result of evaluation.covered.sort((one, other) => +isLead(other) - +isLead(one))) {
    const isLongShot = !isLead(result) && result.status === 'not_run' && performance.now() - start > LONG_SHOTS_MS;
    if (isLongShot || met.length >= most || (catches.length > 0 && isTooSlow(result))) continue;
    await evaluation.run(result);
    const kill = result.killers.get(test);
    if (kill || result.passed.has(test)) met.push(result);
    if (kill === 'own_throw') ownThrows.push(result);
    const verdict = kill === 'assertion' ? await keepFor(result) : undefined;
    if (verdict) return verdict;
  }
  if (catches.length === 0) return nothingCaught(evaluation, test, met);
  for (const result of ownThrows) {
    const verdict = await keepFor(result);
    if (verdict) return verdict;
  }
  return nothingNew(evaluation, catches);
}

export function leansOnOthers(trouble: string): ProofVerdict {
  return rejected('flaky', `It passed five times, but not when it ran by itself: ${trouble}`);
}

/** A card's `why_new`. Undefined unless the suite is known to miss the mutant. */
function noveltyOf(suite: SuiteResult | undefined): string | undefined {
  if (!suite) return 'not compared with other tests';
  if (suite.status === 'not_covered') return 'the suite never ran that line';
  if (suite.status !== 'survived') return undefined;
  if (suite.tests === 0) return 'no existing test reaches that code';
  return `that change gets past the ${counted(suite.tests, 'existing test')} around it`;
}

async function nothingNew(evaluation: MutantEvaluation, catches: MutantResult[]): Promise<ProofVerdict> {
  // Mutants were passed over then, so nothing can be said of all that the test catches.
  const isCutShort = evaluation.covered.some(isTooSlow);
  let noticed: string | undefined;
  let broken: BrokenFile | undefined;
  for (const result of catches) {
    const rival = evaluation.rivalFor(result)?.name;
    const suite = await evaluation.askSuite(result);
    const fails = `fails on ${faultOf(evaluation.request.target, result.mutant)}.`;
    if (suite?.status === 'not_run' && suite.cause !== 'too_slow') broken ??= suite.cause;
    if (suite?.status === 'killed') noticed ??= `${suite.killer} ${fails}`;
    else if (rival !== undefined && !isCutShort)
      return rejected('duplicate_protects', `Tests kept before it notice all that it adds. "${rival}" ${fails}`);
  }
  if (broken) {
    const detail = `It catches faults only on lines that the suite runs, and tests in ${broken.file || 'the suite'} do not pass in the copy:`;
    return rejected('suite_not_asked', `${detail} ${gistOf(broken.cause)}`);
  }
  if (!evaluation.covered.some(isTooSlow))
    return rejected('covered_elsewhere', `The suite notices all that it catches: ${noticed}`);
  const sentences = [
    'It catches faults only on lines that the suite runs, and finding one that the suite misses would take too long.',
    noticed,
  ];
  return rejected('suite_not_asked', sentences.filter(Boolean).join(' '));
}

function nothingCaught({ request, results }: MutantEvaluation, test: CandidateTest, met: MutantResult[]): ProofVerdict {
  const { subject, target } = request;
  const crashes = met.filter(({ killers }) => killers.has(test) && killers.get(test) !== 'assertion').length;
  const sentences = [
    met.length > 0 && `It caught none of ${counted(met.length, 'mutant')} with an assertion.`,
    crashes > 0 && `${crashes} made it crash or time out, which does not count as catching it.`,
    met.length === 0 && results.length > 0 && `It runs no line of ${target.target} that has a working mutant.`,
    met.length === 0 &&
      results.length === 0 &&
      subject.withheld === undefined &&
      `${target.target} has nothing to mutate but logging and what guards a destructive call.`,
    subject.withheld !== undefined && `Code of ${target.target} is not mutated: it ${subject.withheld}.`,
  ];
  return rejected('no_credible_regression', sentences.filter(Boolean).join(' '));
}
