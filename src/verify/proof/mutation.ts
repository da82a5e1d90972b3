// Takes stable tests through the canary and the mutants, a production file at a time.
import type { FileCoverage } from '../../coverage/file-coverage.ts';
import { lastName } from '../../languages/symbols.ts';
import { type MutationSubject, type MutationSubjects, readSubjects } from '../mutants/subject.ts';
import { idleConditionsOf, undoneFixesOf } from '../mutants/gap-mutants.ts';
import type { Bench, Variant } from './bench.ts';
import { type CanaryReach, reachOf } from './canary.ts';
import { allWithheld, cautionFor } from './caution.ts';
import { type EvaluationRequest, MutantEvaluation } from './evaluation.ts';
import { MutantExecutor } from './executor.ts';
import { ExistingSuite, type PriorSuite } from './existing.ts';
import { importedFrom, wordsIn } from './imports.ts';
import { judge } from './judge.ts';
import type { MutantResult } from './mutant-result.ts';
import { inOrder, isUnrun, survivorsFirst } from './order.ts';
import { filesAround } from './nearby.ts';
import { filesOf } from './results.ts';
import type { Stability } from './stability.ts';
import { byCoverage } from './unproven.ts';
import {
  type CandidateTest,
  type FileTargets,
  type ProofTarget,
  type ProofVerdict,
  rejected,
  unproven,
} from './verdict.ts';

/** How many mutants one test may meet. */
const MOST_MUTANTS = 100;
const MOST_MUTANTS_END_TO_END = 8;

/** The existing tests may run this long for one target, or for as many runs of the suite if that is longer. */
const PATIENCE_MS = 5 * 60_000;
const PATIENCE_IN_RUNS = 4;

interface MutationSettings {
  /** Without it a test needs only to catch something. */
  baseline: PriorSuite | undefined;
  patienceMs?: number | undefined;
  endToEnd?: boolean | undefined;
  say: (text: string) => void;
}

/** Some tests, and the targets of one file. */
interface Round {
  targets: FileTargets;
  tests: CandidateTest[];
  read: MutationSubjects;
  /** The file's coverage by the existing suite, and by the tests on trial. */
  before: FileCoverage | undefined;
  reported: FileCoverage | undefined;
}

function brokenOf(file: string, { broken }: MutationSubjects): Variant | undefined {
  return broken === undefined ? undefined : { file, text: broken };
}

export class MutationRounds {
  readonly verdicts = new Map<CandidateTest, ProofVerdict>();
  readonly executor: MutantExecutor;
  private readonly stability: Stability;
  private readonly settings: MutationSettings;
  private readonly kept: CandidateTest[] = [];
  /** The mutants on which each test that is still open has had a result. */
  private readonly met = new Map<CandidateTest, MutantResult[]>();

  constructor(bench: Bench, stability: Stability, settings: MutationSettings) {
    this.executor = new MutantExecutor(bench, stability);
    this.stability = stability;
    this.settings = settings;
  }

  /** Whether another target could still change the test's verdict. */
  isOpen(test: CandidateTest): boolean {
    const { verdict, reason } = this.verdicts.get(test) ?? {};
    return verdict !== 'keep' && reason !== 'flaky' && (this.met.get(test)?.length ?? 0) < MOST_MUTANTS;
  }

  /** `before` is the file's coverage in the baseline. `elsewhere` says that the tests run the file, but not this copy. */
  async tryFile(
    targets: FileTargets,
    tests: CandidateTest[],
    before?: FileCoverage,
  ): Promise<CanaryReach | 'elsewhere'> {
    const { executor, settings } = this;
    const [{ file }] = targets;
    const settle = (decide: (test: CandidateTest, target: ProofTarget) => ProofVerdict): void => {
      for (const test of tests)
        this.record(test, decide(test, targets.find(({ target }) => target === test.target) ?? targets[0]));
    };
    const reported = settings.endToEnd ? undefined : this.stability.coverage?.get(file);
    const ranges = targets.map(({ lines }) => lines);
    const read = await readSubjects(file, executor.bench.textOf(file), ranges, (source) =>
      cautionFor(executor.bench, file, source, settings.say),
    );
    if (!read) {
      settle((test, target) => byCoverage(test, target, reported, before));
      return 'loads';
    }
    const withheld = allWithheld(targets, read.subjects);
    if (withheld) {
      settle((_, target) => withheld(target));
      return 'loads';
    }
    settings.say(`canary in ${file}`);
    const reach = await reachOf(executor, tests, { file, text: read.canary }, brokenOf(file, read));
    const round = { targets, tests, read, before, reported };
    if (reach !== 'enters' && settings.endToEnd) {
      const detail = 'A change to the target did not reach the running application, which heal cannot restart.';
      settle((test, target) => unproven(test, target, 'it drives the running application', detail));
      return 'loads';
    }
    if (reach === 'nothing') {
      settle(() => rejected('no_credible_regression', `It passes even when ${file} cannot load.`));
      return (await this.isRunElsewhere(round)) ? 'elsewhere' : reach;
    }
    // The canary outranks a report which says that nothing ran, as a subprocess may not have been measured.
    const isReported = read.subjects.some(({ mutants }) => mutants.some((mutant) => !isUnrun(reported, mutant)));
    await this.evaluateEach(isReported || reach === 'loads' ? round : { ...round, reported: undefined });
    settle(() => rejected('no_credible_regression', 'It runs no function that has a mutant.'));
    return reach;
  }

  /** Something runs the file, and yet no test at all minds when it cannot load. */
  private async isRunElsewhere(round: Round): Promise<boolean> {
    const {
      targets: [{ file }],
      tests,
      read,
      before,
      reported,
    } = round;
    const isRun =
      [reported, before].some((coverage) => coverage?.hitLines.length) ||
      (await importedFrom(this.executor.bench, filesOf(tests))).includes(file);
    if (!isRun) return false;
    const suite = await this.suiteFor(round, { tests: this.settings.baseline?.tests ?? [], ms: 0 });
    return (await suite.notices(brokenOf(file, read) ?? { file, text: read.canary })) === undefined;
  }

  private async suiteFor({ targets, tests, read }: Round, prior: PriorSuite): Promise<ExistingSuite> {
    const files = await filesAround(this.executor.bench, targets, tests, prior);
    return new ExistingSuite(this.executor, prior, { file: targets[0].file, text: read.canary }, files);
  }

  private async evaluateEach(round: Round): Promise<void> {
    const { targets, tests, read, before, reported } = round;
    const { baseline, patienceMs, say } = this.settings;
    const rivals = baseline && {
      kept: this.kept,
      suite: await this.suiteFor(round, baseline),
      coverage: before,
      patienceMs: patienceMs ?? Math.max(PATIENCE_MS, PATIENCE_IN_RUNS * baseline.ms),
    };
    for (const [at, target] of targets.entries()) {
      const subject = read.subjects[at] as MutationSubject;
      // With a server, only code that may be mutated may be put back.
      const undone = subject.withheld === undefined ? undoneFixesOf(target, subject.text) : [];
      const own = [...subject.mutants, ...idleConditionsOf(target, subject.text, subject.mutants)];
      const mutants = [...undone, ...survivorsFirst(target, inOrder(own, reported, before))];
      const asked =
        mutants.length > 0 || targets.length === 1 ? tests : tests.filter((test) => test.target === target.target);
      const waiting = await this.testsFor(target, subject, targets, asked);
      await this.evaluate({ executor: this.executor, target, subject, mutants, waiting, rivals, say });
    }
  }

  /** A test with no target of its own meets the mutants of each function that it enters or names. */
  private async testsFor(
    target: ProofTarget,
    { file, canary }: MutationSubject,
    targets: ProofTarget[],
    tests: CandidateTest[],
  ): Promise<CandidateTest[]> {
    const open = tests.filter((test) => this.isOpen(test));
    const free = open.filter((test) => !targets.some((each) => each.target === test.target));
    const narrows = free.length > 0 && targets.length > 1 && canary !== undefined;
    const entering = narrows ? await this.executor.failing({ file, text: canary }, free, this.executor.warmth) : free;
    const names = (test: CandidateTest): boolean =>
      wordsIn(this.executor.bench, test.file, test.lines).has(lastName(target.symbol ?? ''));
    return open.filter(
      (test) => test.target === target.target || entering.includes(test) || (free.includes(test) && names(test)),
    );
  }

  /** State that a reused process gathered may have failed tests, so no rejection stands until that is ruled out. */
  private async evaluate(request: EvaluationRequest): Promise<void> {
    const { executor, rivals } = request;
    const waiting = [...request.waiting];
    const most = this.settings.endToEnd ? MOST_MUTANTS_END_TO_END : MOST_MUTANTS;
    const evaluation = new MutantEvaluation({ ...request, waiting });
    const refused = new Map<CandidateTest, [ProofVerdict, MutantResult[]]>();
    for (let test; (test = waiting[0]); waiting.shift()) {
      const met = [...(this.met.get(test) ?? [])];
      const verdict = await judge(evaluation, test, met, most);
      if (verdict.verdict === 'reject' && verdict.reason !== 'flaky') refused.set(test, [verdict, met]);
      else this.record(test, verdict);
    }
    const tests = [...refused.keys()];
    const isSound = async (): Promise<boolean> =>
      (await executor.passWhenReused([...(rivals?.kept ?? []), ...tests])) &&
      (!rivals || rivals.suite.isSoundWhenReused());
    if (tests.length > 0 && request.mutants.length > 0 && executor.warmth === 'reused' && !(await isSound())) {
      executor.warmth = 'isolated';
      return this.evaluate({ ...request, waiting: tests });
    }
    for (const [test, [verdict, met]] of refused) {
      this.met.set(test, met);
      if (this.verdicts.get(test)?.reason === 'no_credible_regression') this.verdicts.delete(test);
      this.record(test, verdict);
    }
  }

  /** That a test adds nothing in one place does not replace what was found in a likelier one. */
  private record(test: CandidateTest, verdict: ProofVerdict): void {
    if (
      this.verdicts.has(test) &&
      /no_credible_regression|covered_elsewhere|suite_not_asked/.test(verdict.reason ?? '')
    )
      return;
    this.verdicts.set(test, verdict);
    if (verdict.verdict === 'keep') this.kept.push(test);
  }
}
