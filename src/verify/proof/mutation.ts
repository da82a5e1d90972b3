// Takes stable tests through the canary and the mutants of one file.
import path from 'node:path';
import type { FileCoverage } from '../../coverage/file-coverage.ts';
import type { TestResult } from '../../runners/result.ts';
import { readTextIfPresent } from '../../system/files.ts';
import { counted } from '../../system/wording.ts';
import { lastName } from '../mutants/destructive.ts';
import type { Mutant } from '../mutants/mutants.ts';
import { type Subject, readSubjects } from '../mutants/subject.ts';
import type { Bench } from './bench.ts';
import { brokenCopy, reachOf } from './canary.ts';
import { ExistingSuite } from './existing.ts';
import { type Hearing, Judge } from './judge.ts';
import { inOrder, isUnrun } from './order.ts';
import type { Stability } from './stability.ts';
import { Trial, variantOf } from './trial.ts';
import { byCoverage } from './unproven.ts';
import { type Candidate, type ProofTarget, type Verdict, rejected, unproven } from './verdict.ts';

const MOST_MUTANTS = 100;
const MOST_MUTANTS_END_TO_END = 8;

export interface MutationRequest {
  bench: Bench;
  stability: Stability;
  targets: ProofTarget[];
  tests: Candidate[];
  /** Without it a test needs only to catch something, whatever other tests do. */
  baseline: { tests: TestResult[]; coverage: FileCoverage | undefined } | undefined;
  endToEnd?: boolean | undefined;
  say: (text: string) => void;
}

export async function tryMutants(request: MutationRequest): Promise<Map<Candidate, Verdict>> {
  const { bench, stability, targets, tests, baseline, endToEnd, say } = request;
  const [first] = targets;
  if (!first || tests.length === 0) return new Map();
  const { file } = first;
  const each = (decide: (test: Candidate, target: ProofTarget) => Verdict): Map<Candidate, Verdict> =>
    new Map(tests.map((test) => [test, decide(test, targets.find(({ target }) => target === test.target) ?? first)]));
  const reached = endToEnd ? undefined : stability.coverage?.get(file);
  const read = await readSubjects(
    file,
    bench.textOf(file),
    targets.map(({ lines }) => lines),
  );
  if (!read) return each((test, target) => byCoverage(test, target, reached, baseline?.coverage));

  say(`canary in ${file}`);
  const trial = new Trial(bench, stability);
  const [canary, broken] = [
    { file, text: read.canary },
    { file, text: read.broken },
  ];
  const likely = filesNaming(request);
  const suite = new ExistingSuite(bench, trial.roster, baseline?.tests ?? [], canary, likely.existing);
  const reach = await reachOf(trial, tests, canary, broken);
  if (reach !== 'enters' && endToEnd) {
    const detail = 'A change to the target did not reach the running application, which heal cannot restart.';
    return each((test, target) => unproven(test, target, 'it drives the running application', detail));
  }
  if (reach === 'nothing') {
    const isRun = [reached, baseline?.coverage].some((coverage) => coverage && coverage.hitLines.length > 0);
    if ((isRun || likely.candidates.length > 0) && !(await suite.noticesCanary())) throw brokenCopy(file);
    return each((_, target) => rejected('no_credible_regression', `It passes even when ${target.file} cannot load.`));
  }
  // The canary outranks a report which says that nothing ran.
  const lines =
    reach === 'enters' && !read.subjects.some(({ mutants }) => mutants.some((mutant) => !isUnrun(reached, mutant)))
      ? undefined
      : reached;
  return hearTargets(request, trial, suite, read.subjects, lines);
}

async function hearTargets(
  request: MutationRequest,
  trial: Trial,
  suite: ExistingSuite,
  subjects: Subject[],
  reached: FileCoverage | undefined,
): Promise<Map<Candidate, Verdict>> {
  const { targets, tests, baseline, endToEnd, say } = request;
  const verdicts = new Map<Candidate, Verdict>();
  const kept: Candidate[] = [];
  const names = targets.map(({ target }) => target);
  for (const [at, target] of targets.entries()) {
    const subject = subjects[at] as Subject;
    const isOwn = (test: Candidate): boolean => test.target === target.target || !names.includes(test.target ?? '');
    const waiting = tests.filter((test) => isOwn(test) && isOpen(verdicts.get(test)));
    const judge = new Judge({
      trial,
      target,
      subject,
      mutants: inOrder(subject.mutants, reached, baseline?.coverage).slice(
        0,
        endToEnd ? MOST_MUTANTS_END_TO_END : MOST_MUTANTS,
      ),
      company: () => [...kept, ...waiting],
      kept,
      askSuite: (mutant) => askSuite(request, suite, subject, mutant),
      say,
    });
    for (let test; (test = waiting[0]); waiting.shift()) {
      const verdict = await judge.verdictOn(test);
      if (!verdicts.has(test) || verdict.reason !== 'no_credible_regression') verdicts.set(test, verdict);
      if (verdict.verdict === 'keep' && baseline) kept.push(test);
    }
  }
  return verdicts;
}

export function isOpen(verdict: Verdict | undefined): boolean {
  return verdict === undefined || (verdict.verdict === 'reject' && verdict.reason !== 'flaky');
}

async function askSuite(
  { baseline }: MutationRequest,
  suite: ExistingSuite,
  subject: Subject,
  mutant: Mutant,
): ReturnType<Hearing['askSuite']> {
  if (!baseline) return { whyNew: 'not compared with other tests' };
  if (isUnrun(baseline.coverage, mutant)) return { whyNew: 'the suite never ran that line' };
  const noticedBy = await suite.notices(variantOf(subject, mutant));
  if (noticedBy !== undefined) return { noticedBy };
  const size = await suite.size();
  return {
    whyNew:
      size === 0
        ? 'no existing test reaches that code'
        : `that change gets past the ${counted(size, 'existing test')} nearest to it`,
  };
}

/** The test files that mention a target by name. */
function filesNaming({
  bench,
  targets,
  tests,
  baseline,
}: MutationRequest): Record<'existing' | 'candidates', string[]> {
  const names = new Set(targets.flatMap(({ symbol }) => (symbol === null ? [] : lastName(symbol))));
  const naming = (all: { file: string }[]): string[] =>
    [...new Set(all.map(({ file }) => file))].filter((file) =>
      readTextIfPresent(path.join(bench.scratch.root, file))
        ?.match(/[\p{L}\d_$]+/gu)
        ?.some((word) => names.has(word)),
    );
  return { existing: naming(baseline?.tests ?? []), candidates: naming(tests) };
}
