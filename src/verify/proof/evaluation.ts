// Fills in the results of one target's mutants. Each run is made when it is first needed, and only once.
import type { FileCoverage } from '../../coverage/file-coverage.ts';
import type { Mutant } from '../mutants/mutants.ts';
import type { MutationSubject } from '../mutants/subject.ts';
import { type MutantExecutor, variantOf } from './executor.ts';
import type { ExistingSuite } from './existing.ts';
import type { MutantResult, SuiteResult } from './mutant-result.ts';
import { isUnrun } from './order.ts';
import type { CandidateTest, ProofTarget } from './verdict.ts';

/** After this many time-outs in one target, the mutants that look endless are passed over. */
const TIME_OUTS = 2;

interface Rivals {
  kept: CandidateTest[];
  suite: ExistingSuite;
  coverage: FileCoverage | undefined;
  /** How long the suite may run for one target. */
  patienceMs: number;
}

export interface EvaluationRequest {
  executor: MutantExecutor;
  target: ProofTarget;
  subject: MutationSubject;
  /** Those that the tests reach, in the order in which they are tried. */
  mutants: Mutant[];
  /** The tests that have no verdict yet. */
  waiting: CandidateTest[];
  /** What a catch must be new to. Without it, a test needs only to catch something. */
  rivals: Rivals | undefined;
  say: (text: string) => void;
}

export class MutantEvaluation {
  readonly request: EvaluationRequest;
  /** One for each mutant of the target, in the order in which they are tried. */
  readonly results: MutantResult[];
  private suiteMs = 0;

  constructor(request: EvaluationRequest) {
    const { subject, mutants, rivals } = request;
    const reached = new Set(mutants.map(({ id }) => id));
    this.request = request;
    this.results = [...mutants, ...subject.mutants.filter(({ id }) => !reached.has(id))].map((mutant) => ({
      mutant,
      status: reached.has(mutant.id) ? 'not_run' : 'not_covered',
      killers: new Map(),
      passed: new Set(),
      ...(isUnrun(rivals?.coverage, mutant) && { suite: { status: 'not_covered' } }),
    }));
    this.checkBudget();
  }

  get covered(): MutantResult[] {
    return this.results.filter(({ status }) => status !== 'not_covered');
  }

  async run(result: MutantResult): Promise<void> {
    const { executor, subject, target, mutants, waiting, rivals, say } = this.request;
    const { mutant, status } = result;
    if (status !== 'not_run' || (mutant.mayHang && this.timeOuts >= TIME_OUTS)) return;
    say(`mutant ${mutants.indexOf(mutant) + 1} of ${mutants.length} in ${target.target}`);
    Object.assign(result, await executor.run(subject, mutant, [...(rivals?.kept ?? []), ...waiting]));
  }

  /** Sees the kill again with nothing left of other runs: alone, where other tests may be cut. */
  async confirm(result: MutantResult, test: CandidateTest): Promise<boolean> {
    const { executor, subject, waiting, rivals } = this.request;
    if (rivals || !result.confirmation) {
      const mutant = { ...result.mutant, mayHang: false };
      result.confirmation = await executor.run(subject, mutant, rivals ? [test] : waiting, executor.cleanWarmth);
    }
    return result.confirmation.killers.get(test) === result.killers.get(test);
  }

  /** A test kept earlier that does not let the mutant pass. */
  rivalFor({ passed }: MutantResult): CandidateTest | undefined {
    return this.request.rivals?.kept.find((other) => !passed.has(other));
  }

  /** Undefined when there is no suite to compare with. */
  async askSuite(result: MutantResult): Promise<SuiteResult | undefined> {
    const { rivals, subject, target, say } = this.request;
    if (!rivals || result.suite) return result.suite;
    say(`the existing tests on a mutant of ${target.target}`);
    const start = performance.now();
    const killer = await rivals.suite.notices(variantOf(subject, result.mutant));
    this.suiteMs += performance.now() - start;
    result.suite = killer === undefined ? await rivals.suite.resultOfMiss() : { status: 'killed', killer };
    this.checkBudget();
    return result.suite;
  }

  private get timeOuts(): number {
    return this.results.flatMap((run) => [run, run.confirmation]).filter((run) => run?.status === 'timeout').length;
  }

  /** Once a full answer would not fit in what is left, the suite is asked about no more mutants. */
  private checkBudget(): void {
    const { rivals } = this.request;
    if (!rivals || this.suiteMs + rivals.suite.msForMiss <= rivals.patienceMs) return;
    for (const result of this.results) result.suite ??= { status: 'not_run', cause: 'too_slow' };
  }
}
