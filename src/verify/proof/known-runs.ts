// What the existing tests did in earlier proofs of the same code, by test file. It holds while only tests change.
import { createHash } from 'node:crypto';
import type { LoadError, SuiteRun, TestResult } from '../../runners/result.ts';
import type { RunRequest } from '../../runners/runner.ts';
import type { Warmth } from '../../runners/warm/hosts.ts';
import { groupBy, sumBy } from '../../system/collections.ts';

type TimedRun = SuiteRun & { ms: number };

interface FileRun {
  tests: TestResult[];
  loadErrors: LoadError[];
  ms: number;
  /** False when the run stopped at its first failure. */
  isWhole: boolean;
  /** Only a proof after this one may use it: within one, a run is repeated on purpose. */
  proof: number;
}

export interface Question {
  /** The production file that is changed for the run. */
  variant: { file: string; text: string } | undefined;
  request: RunRequest;
  warmth: Warmth;
  /** The answer may owe something to earlier runs in the runner's process: their state, or its warm caches. */
  restsOnProcess: boolean;
}

export class KnownRuns {
  private readonly answers = new Map<string, { restsOnProcess: boolean; files: Map<string, FileRun> }>();
  /** Their failure on the unchanged code may have a cause outside the tree, which can go unseen. */
  private readonly failing = new Set<string>();
  /** The files of the whole suite. */
  private listed: Set<string> | undefined;
  private proof = 0;

  /** Begins a proof. The `changed` files are run again; of those, the `added` have joined the suite. */
  renew({ changed, added, removed }: Record<'changed' | 'added' | 'removed', string[]>): void {
    this.proof++;
    this.failing.clear();
    for (const file of changed) this.forget(file);
    for (const file of added) this.listed?.add(file);
    for (const file of removed) this.listed?.delete(file);
    // Only the runner knows whether it takes a file that it has never named.
    if (changed.some((file) => !removed.includes(file) && !this.listed?.has(file))) this.listed = undefined;
  }

  forgetProcess(): void {
    for (const [key, { restsOnProcess }] of this.answers) if (restsOnProcess) this.answers.delete(key);
  }

  /** `start` runs the files whose answer is not known, or the whole suite. */
  async ask(question: Question, start: (files: RunRequest['files']) => Promise<TimedRun>): Promise<TimedRun> {
    const { request, restsOnProcess } = question;
    const key = keyOf(question);
    const { files: answers } = this.answers.get(key) ?? { files: new Map<string, FileRun>() };
    this.answers.set(key, { restsOnProcess, files: answers });
    const isUsable = (run: FileRun | undefined): run is FileRun =>
      run !== undefined && run.proof < this.proof && (run.isWhole || request.bail === true);
    const wanted = request.files ?? [...(this.listed ?? [])];
    const known = wanted.map((file) => answers.get(file)).filter(isUsable);
    const unknown = wanted.filter((file) => !isUsable(answers.get(file)));
    if (known.length > 0 && (unknown.length === 0 || (request.bail && known.some(hasFailure)))) return merged(known);
    const run = await start(known.length > 0 ? unknown : request.files);
    this.learn(question, run, answers, known.length === 0 && !request.files);
    return known.length > 0 ? merged(known, run) : run;
  }

  private learn({ variant, request }: Question, run: TimedRun, answers: Map<string, FileRun>, isSuite: boolean): void {
    const files = new Set([...run.tests, ...run.loadErrors].map(({ file }) => file));
    if (!/^(passed|failed)$/.test(run.outcome) || files.has('')) return;
    if (isSuite && !variant) this.listed = files;
    const tests = groupBy(run.tests, ({ file }) => file);
    for (const file of files) {
      const own: FileRun = {
        tests: tests.get(file) ?? [],
        loadErrors: run.loadErrors.filter((error) => error.file === file),
        ms: run.ms / files.size,
        isWhole: !request.bail || run.outcome === 'passed',
        proof: this.proof,
      };
      if (!variant && (hasFailure(own) || own.tests.some(({ failedAttempt }) => failedAttempt))) {
        this.failing.add(file);
        this.forget(file);
      }
      if (!this.failing.has(file) && (own.isWhole || hasFailure(own))) answers.set(file, own);
    }
  }

  private forget(file: string): void {
    for (const { files } of this.answers.values()) files.delete(file);
  }
}

function keyOf({ variant, request: { files, names }, warmth }: Question): string {
  const parts = [variant?.file, variant?.text, files === undefined, names, warmth];
  return createHash('sha256').update(JSON.stringify(parts)).digest('base64');
}

function hasFailure({ tests, loadErrors }: FileRun): boolean {
  return loadErrors.length > 0 || tests.some(({ failure }) => failure);
}

function merged(known: FileRun[], run?: TimedRun): TimedRun {
  const all = [...known, ...(run ? [run] : [])];
  const isDecided = run && !/^(passed|no_tests)$/.test(run.outcome);
  return {
    output: '',
    ...run,
    outcome: isDecided ? run.outcome : known.some(hasFailure) ? 'failed' : 'passed',
    tests: all.flatMap(({ tests }) => tests),
    loadErrors: all.flatMap(({ loadErrors }) => loadErrors),
    ms: sumBy(all, ({ ms }) => ms),
  };
}
