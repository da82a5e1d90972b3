// Takes stable tests through the canary and the mutants, a production file at a time.
import type { FileCoverage } from '../../coverage/file-coverage.ts';
import type { TestResult } from '../../runners/result.ts';
import { lastName } from '../mutants/destructive.ts';
import { type Subject, readSubjects } from '../mutants/subject.ts';
import type { Bench } from './bench.ts';
import { type Reach, reachOf } from './canary.ts';
import { Evidence, type Hearing } from './evidence.ts';
import { ExistingSuite } from './existing.ts';
import { importedFrom, wordsIn } from './imports.ts';
import { judge } from './judge.ts';
import { inOrder, isUnrun } from './order.ts';
import { filesAround } from './nearby.ts';
import { filesOf } from './results.ts';
import type { Stability } from './stability.ts';
import { type Reaction, Trial } from './trial.ts';
import { byCoverage } from './unproven.ts';
import { type Candidate, type ProofTarget, type Verdict, rejected, unproven } from './verdict.ts';

/** How many mutants one test may meet. */
const MOST_MUTANTS = 100;
const MOST_MUTANTS_END_TO_END = 8;

export interface MutationSettings {
  /** The suite's results without the tests on trial. Without them a test needs only to catch something. */
  baseline: TestResult[] | undefined;
  endToEnd?: boolean | undefined;
  say: (text: string) => void;
}

export class MutationRounds {
  readonly verdicts = new Map<Candidate, Verdict>();
  readonly trial: Trial;
  private readonly stability: Stability;
  private readonly settings: MutationSettings;
  private readonly kept: Candidate[] = [];
  private readonly seen = new Map<Candidate, Reaction[]>();

  constructor(bench: Bench, stability: Stability, settings: MutationSettings) {
    this.trial = new Trial(bench, stability);
    this.stability = stability;
    this.settings = settings;
  }

  /** Whether another target could still change the test's verdict. */
  isOpen(test: Candidate): boolean {
    const { verdict, reason } = this.verdicts.get(test) ?? {};
    return verdict !== 'keep' && reason !== 'flaky' && (this.seen.get(test)?.length ?? 0) < MOST_MUTANTS;
  }

  /** `before` is the file's coverage in the baseline. `elsewhere` says that the tests run the file, but not this copy. */
  async tryFile(
    targets: [ProofTarget, ...ProofTarget[]],
    tests: Candidate[],
    before?: FileCoverage,
  ): Promise<Reach | 'elsewhere'> {
    const { trial, settings } = this;
    const [{ file }] = targets;
    const settle = (decide: (test: Candidate, target: ProofTarget) => Verdict): void => {
      for (const test of tests)
        this.record(test, decide(test, targets.find(({ target }) => target === test.target) ?? targets[0]));
    };
    const reported = settings.endToEnd ? undefined : this.stability.coverage?.get(file);
    const read = await readSubjects(
      file,
      trial.bench.textOf(file),
      targets.map(({ lines }) => lines),
    );
    if (!read) {
      settle((test, target) => byCoverage(test, target, reported, before));
      return 'loads';
    }
    settings.say(`canary in ${file}`);
    const [canary, broken] = [
      { file, text: read.canary },
      { file, text: read.broken },
    ];
    const reach = await reachOf(trial, tests, canary, broken);
    const suite = new ExistingSuite(
      trial,
      settings.baseline ?? [],
      canary,
      await filesAround(trial.bench, targets, tests, settings.baseline ?? []),
    );
    if (reach !== 'enters' && settings.endToEnd) {
      const detail = 'A change to the target did not reach the running application, which heal cannot restart.';
      settle((test, target) => unproven(test, target, 'it drives the running application', detail));
      return 'loads';
    }
    if (reach === 'nothing') {
      settle(() => rejected('no_credible_regression', `It passes even when ${file} cannot load.`));
      const isRun =
        [reported, before].some((coverage) => coverage?.hitLines.length) ||
        (await importedFrom(trial.bench, filesOf(tests))).includes(file);
      return isRun && (await suite.notices(broken)) === undefined ? 'elsewhere' : reach;
    }
    // The canary outranks a report which says that nothing ran, as a subprocess may not have been measured.
    const isReported = read.subjects.some(({ mutants }) => mutants.some((mutant) => !isUnrun(reported, mutant)));
    const reached = isReported || reach === 'loads' ? reported : undefined;
    const rivals = settings.baseline && { kept: this.kept, suite, coverage: before };
    for (const [at, target] of targets.entries()) {
      const subject = read.subjects[at] as Subject;
      const mutants = inOrder(subject.mutants, reached, before);
      const asked =
        mutants.length > 0 || targets.length === 1 ? tests : tests.filter((test) => test.target === target.target);
      const waiting = await this.testsFor(target, subject, targets, asked);
      await this.hear({ trial, target, subject, mutants, waiting, rivals, say: settings.say });
    }
    settle(() => rejected('no_credible_regression', 'It runs no function that has a mutant.'));
    return reach;
  }

  /** A test with no target of its own meets the mutants of each function that it enters or names. */
  private async testsFor(
    target: ProofTarget,
    { file, canary }: Subject,
    targets: ProofTarget[],
    tests: Candidate[],
  ): Promise<Candidate[]> {
    const open = tests.filter((test) => this.isOpen(test));
    const free = open.filter((test) => !targets.some((each) => each.target === test.target));
    const narrows = free.length > 0 && targets.length > 1 && canary !== undefined;
    const entering = narrows ? await this.trial.failing({ file, text: canary }, free, this.trial.warmth) : free;
    const names = (test: Candidate): boolean =>
      wordsIn(this.trial.bench, test.file, test.lines).has(lastName(target.symbol ?? ''));
    return open.filter(
      (test) => test.target === target.target || entering.includes(test) || (free.includes(test) && names(test)),
    );
  }

  /** State that a reused process gathered may have failed tests, so no rejection stands until that is ruled out. */
  private async hear(hearing: Hearing): Promise<void> {
    const { trial, rivals } = hearing;
    const waiting = [...hearing.waiting];
    const evidence = new Evidence({ ...hearing, waiting });
    const refused = new Map<Candidate, [Verdict, Reaction[]]>();
    for (let test; (test = waiting[0]); waiting.shift()) {
      const seen = [...(this.seen.get(test) ?? [])];
      const verdict = await judge(
        evidence,
        test,
        seen,
        this.settings.endToEnd ? MOST_MUTANTS_END_TO_END : MOST_MUTANTS,
      );
      if (verdict.verdict === 'reject' && verdict.reason !== 'flaky') refused.set(test, [verdict, seen]);
      else this.record(test, verdict);
    }
    const tests = [...refused.keys()];
    const isSound = async (): Promise<boolean> =>
      (await trial.passWhenReused([...(rivals?.kept ?? []), ...tests])) &&
      (!rivals || rivals.suite.isSoundWhenReused());
    if (tests.length > 0 && hearing.mutants.length > 0 && trial.warmth === 'reused' && !(await isSound())) {
      trial.warmth = 'isolated';
      return this.hear({ ...hearing, waiting: tests });
    }
    for (const [test, [verdict, seen]] of refused) {
      this.seen.set(test, seen);
      if (this.verdicts.get(test)?.reason === 'no_credible_regression') this.verdicts.delete(test);
      this.record(test, verdict);
    }
  }

  /** That a test adds nothing in one place does not replace what was found in a likelier one. */
  private record(test: Candidate, verdict: Verdict): void {
    if (this.verdicts.has(test) && /no_credible_regression|covered_elsewhere/.test(verdict.reason ?? '')) return;
    this.verdicts.set(test, verdict);
    if (verdict.verdict === 'keep') this.kept.push(test);
  }
}
