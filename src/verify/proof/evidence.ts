// What the runs show about one target's mutants. Each run is made when it is first needed, and only once.
import type { FileCoverage } from '../../coverage/file-coverage.ts';
import type { BrokenFile } from '../../runners/measurement.ts';
import { counted } from '../../system/wording.ts';
import type { Mutant } from '../mutants/mutants.ts';
import type { MutationSubject } from '../mutants/subject.ts';
import type { ExistingSuite } from './existing.ts';
import { isUnrun } from './order.ts';
import { type Reaction, type Reactions, type MutantExecutor, variantOf } from './executor.ts';
import type { CandidateTest, ProofTarget } from './verdict.ts';

/** After this many time-outs in one target, the mutants that look endless are passed over. */
const TIME_OUTS = 2;

export interface Rivals {
  kept: CandidateTest[];
  suite: ExistingSuite;
  coverage: FileCoverage | undefined;
  /** How long the suite may run for one target. */
  patienceMs: number;
}

export interface Hearing {
  executor: MutantExecutor;
  target: ProofTarget;
  subject: MutationSubject;
  /** In the order in which they are tried. */
  mutants: Mutant[];
  /** The tests that have no verdict yet. */
  waiting: CandidateTest[];
  /** What a catch must be new to. Without it, a test needs only to catch something. */
  rivals: Rivals | undefined;
  say: (text: string) => void;
}

type SuiteAnswer = { noticedBy: string } | { whyNew: string } | { unheard: BrokenFile };

export class Evidence {
  readonly hearing: Hearing;
  private readonly reactions = new Map<Mutant, Reactions>();
  private readonly confirmed = new Map<Mutant, Reactions>();
  private readonly answers = new Map<Mutant, SuiteAnswer>();
  private readonly timeOutsBefore: number;
  private suiteMs = 0;

  constructor(hearing: Hearing) {
    this.hearing = hearing;
    this.timeOutsBefore = hearing.executor.timeOuts;
  }

  async reactionOf(test: CandidateTest, mutant: Mutant): Promise<Reaction | undefined> {
    const { executor, subject, target, mutants, waiting, rivals, say } = this.hearing;
    if (!this.reactions.has(mutant) && !(mutant.mayHang && executor.timeOuts - this.timeOutsBefore >= TIME_OUTS)) {
      say(`mutant ${mutants.indexOf(mutant) + 1} of ${mutants.length} in ${target.target}`);
      this.reactions.set(mutant, await executor.react(subject, mutant, [...(rivals?.kept ?? []), ...waiting]));
    }
    return this.reactions.get(mutant)?.get(test);
  }

  /** Sees the reaction again with nothing left of other runs: alone, where other tests may be cut. */
  async confirm(test: CandidateTest, mutant: Mutant): Promise<boolean> {
    const { executor, subject, waiting, rivals } = this.hearing;
    const known = rivals ? undefined : this.confirmed.get(mutant);
    const again =
      known ??
      (await executor.react(subject, { ...mutant, mayHang: false }, rivals ? [test] : waiting, executor.cleanWarmth));
    this.confirmed.set(mutant, again);
    return again.get(test) === this.reactions.get(mutant)?.get(test);
  }

  /** A test kept earlier that does not let the mutant pass. */
  rivalFor(mutant: Mutant): CandidateTest | undefined {
    return this.hearing.rivals?.kept.find((other) => this.reactions.get(mutant)?.get(other) !== 'passed');
  }

  /** Whether it would take too long to find out if the suite misses the mutant. */
  isTooDear(mutant: Mutant): boolean {
    const { rivals } = this.hearing;
    if (!rivals || this.answers.has(mutant) || isUnrun(rivals.coverage, mutant)) return false;
    return this.suiteMs + rivals.suite.msForMiss > rivals.patienceMs;
  }

  /** Undefined when that is too dear. */
  async suiteOn(mutant: Mutant): Promise<SuiteAnswer | undefined> {
    if (this.isTooDear(mutant)) return undefined;
    const answer = this.answers.get(mutant) ?? (await this.askSuite(mutant));
    this.answers.set(mutant, answer);
    return answer;
  }

  private async askSuite(mutant: Mutant): Promise<SuiteAnswer> {
    const { rivals, subject, target, say } = this.hearing;
    if (!rivals) return { whyNew: 'not compared with other tests' };
    if (isUnrun(rivals.coverage, mutant)) return { whyNew: 'the suite never ran that line' };
    say(`the existing tests on a mutant of ${target.target}`);
    const start = performance.now();
    const noticedBy = await rivals.suite.notices(variantOf(subject, mutant));
    this.suiteMs += performance.now() - start;
    if (noticedBy !== undefined) return { noticedBy };
    const unheard = await rivals.suite.unheard();
    if (unheard) return { unheard };
    const { size } = rivals.suite;
    return {
      whyNew:
        size === 0
          ? 'no existing test reaches that code'
          : `that change gets past the ${counted(size, 'existing test')} around it`,
    };
  }
}
