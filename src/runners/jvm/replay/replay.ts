// A build takes many seconds to come to the tests. In a scratch copy, tests that the build tool has run are run again
// without it, as long as only production code has changed. What they do there counts only where it is seen to agree.
import { groupBy, memoize, memoizeWeakly } from '../../../system/collections.ts';
import { undefinedOnHealError } from '../../../system/errors.ts';
import type { Job, Suite, Tree } from '../../runner.ts';
import { type Build, type JvmTest, shuffleProperties } from '../build-tool.ts';
import { fileOf, identityOf, partsOf } from '../events.ts';
import { offTheClock } from '../jdk.ts';
import { Answers } from '../records.ts';
import type { Sources } from '../sources.ts';
import { type Launch, launchOf, launchTests, methodOf } from './launch.ts';
import { type Patch, Recompiler, withPatch } from './recompile.ts';
import { BuiltState } from './state.ts';

/** The first build in a copy compiles everything. */
const FIRST_BUILD_MS = 180_000;

const replaysIn = memoizeWeakly<Tree, (suite: Suite) => Replay>(() => memoize(() => new Replay()));

export const replayOf = ({ tree, suite }: Job): Replay => replaysIn(tree)(suite);

class Replay {
  private built: { launch: Launch; state: BuiltState; compiler: Recompiler } | undefined;
  /** By test file, what the build tool ran of it. So its includes, tags and filters hold. */
  private readonly known = new Map<string, JvmTest[]>();
  private knowsAll = false;
  /** The methods that have passed without the build tool, or failed as they do with it. */
  private readonly trusted = new Set<string>();
  /** Those that did neither in the last run, which the build tool is about to repeat. */
  private doubted: JvmTest[] = [];
  /** The files with a test that passes only with the build tool. */
  private readonly different = new Set<string>();
  private slowestStartMs: number | undefined;

  /** A time limit may have been taken from runs that had no build to wait for. */
  get buildAllowanceMs(): number {
    return this.slowestStartMs === undefined ? FIRST_BUILD_MS : 2 * this.slowestStartMs;
  }

  /** Undefined when the build tool has to do it. */
  async run(job: Job, sources: Sources): Promise<Build | undefined> {
    const { built } = this;
    const wanted = built && this.wantedBy(job, sources);
    const changed = wanted && built.state.changes(sources);
    const isSource = (file: string): boolean =>
      file.endsWith('.java') && !job.suite.isTest(file) && built?.state.bytesOf(file) !== undefined;
    if (!built || !wanted || !changed?.every(isSource)) return undefined;
    const patch = await offTheClock(job, () => built.compiler.compile(job, sources, changed));
    if (!(patch instanceof Map))
      return patch && { process: patch, tests: [], isFinished: false, answers: new Answers('') };
    return this.runChecked(job, built.launch, patch, wanted).catch(undefinedOnHealError);
  }

  /** Takes in a run of the build tool in a scratch copy, which began at `start`. */
  learn(job: Job, sources: Sources, { tests, answers, isFinished }: Build, start: number): void {
    const [started] = answers.values('started');
    if (started) this.slowestStartMs = Math.max(this.slowestStartMs ?? 0, Number(started) - start);
    const passed = new Set(tests.filter(({ status }) => status === 'passed').map(methodOf));
    for (const test of tests.filter(({ status }) => status === 'failed')) passed.delete(methodOf(test));
    for (const test of this.doubted.splice(0)) {
      if (passed.has(methodOf(test))) this.different.add(fileOf(sources, test));
      else if (isFinished) this.trusted.add(methodOf(test));
    }
    const launch = launchOf(answers);
    // A build that failed has left the classes changed, which the state shows, or else as they were.
    if (!launch) return;
    const changed = this.built?.state.changes(sources).filter((file) => !file.endsWith('.class')) ?? [];
    for (const file of changed.filter(job.suite.isTest)) {
      this.known.delete(file);
      this.knowsAll = false;
    }
    const state = new BuiltState(job, sources, launch.classpath);
    this.built = { launch, state, compiler: new Recompiler(launch, state) };
    if (isFinished && !job.request.names) this.learnTests(job, sources, tests);
  }

  private learnTests({ request: { files, purpose } }: Job, sources: Sources, tests: JvmTest[]): void {
    const byFile = groupBy(tests, (test) => fileOf(sources, test));
    for (const file of files ?? byFile.keys()) {
      const own = byFile.get(file) ?? [];
      // A failure under a mutant says nothing of how the test does otherwise.
      const usual = (test: JvmTest): JvmTest =>
        purpose === 'mutant' && test.status === 'failed' ? { ...test, status: 'passed' } : test;
      this.known.set(file, own.map(usual));
    }
    this.knowsAll ||= !files;
  }

  private wantedBy({ request }: Job, sources: Sources): JvmTest[] | undefined {
    const { files, names, coverage, purpose } = request;
    // Whether a whole suite passes is for the build tool to say.
    if (coverage || purpose === 'baseline' || (!files && !(purpose === 'mutant' && this.knowsAll))) return undefined;
    const chosen = files ?? [...this.known.keys()];
    if (chosen.some((file) => !this.known.has(file) || this.different.has(file))) return undefined;
    const methods = new Set(names?.map((name) => name.replace(/\[.*/s, '')));
    const isNamed = (test: JvmTest): boolean =>
      ['', ...methods].includes(partsOf(test).method) ||
      identityOf(sources, test).suite.some((each) => methods.has(each));
    const wanted = chosen.flatMap((file) => this.known.get(file) ?? []).filter((test) => !names || isNamed(test));
    return wanted.length > 0 ? wanted : undefined;
  }

  private async runChecked(job: Job, launch: Launch, patch: Patch, wanted: JvmTest[]): Promise<Build | undefined> {
    const { bail, shuffleSeed } = job.request;
    const start = Date.now();
    const flags = shuffleProperties(shuffleSeed).map(([name, value]) => `-D${name}=${value}`);
    const orders = [
      ...(bail ? [['bail', '']] : []),
      ...(shuffleSeed === undefined ? [] : [['seed', `${shuffleSeed}`]]),
    ];
    const run = await withPatch(job, patch, () => launchTests(job, launch, wanted, { flags, orders }));
    let doubted = this.doubtsAbout(wanted, run);
    if (doubted.length > 0 && patch.size > 0) {
      const unchanged = await offTheClock(job, () => launchTests(job, launch, doubted));
      doubted = this.doubtsAbout(doubted, unchanged);
    }
    if (doubted.length === 0) return run;
    this.doubted = doubted;
    job.extend(Date.now() - start);
    return undefined;
  }

  /** The tests that usually pass, did not here, and have never been seen to pass without the build tool. */
  private doubtsAbout(wanted: JvmTest[], { tests, answers }: Build): JvmTest[] {
    const byMethod = groupBy(tests, methodOf);
    const failedClasses = tests.filter((test) => test.status === 'failed' && partsOf(test).method === '');
    const hadTurn = (test: JvmTest): boolean =>
      !answers.has('bailed') ||
      byMethod.has(methodOf(test)) ||
      failedClasses.some(({ className }) => test.className.startsWith(className));
    const passing = wanted.filter(({ status }) => status === 'passed');
    const passes = (own: JvmTest[] = []): number => own.filter(({ status }) => status === 'passed').length;
    for (const [method, own] of groupBy(passing, methodOf))
      if (passes(byMethod.get(method)) >= own.length) this.trusted.add(method);
    return passing.filter((test) => !this.trusted.has(methodOf(test)) && hadTurn(test));
  }
}
