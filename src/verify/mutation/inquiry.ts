// Asks some tests about one fault. No failure counts unless the same test, run in the same way, passes without it.
import { SURE_ROW_ID } from '../../languages/test-names.ts';
import { RUNNERS } from '../../runners/runners.ts';
import type { Warmth } from '../../runners/warm/hosts.ts';
import { groupBy, sumBy } from '../../system/collections.ts';
import type { Bench, TimedRun, Variant } from '../proof/bench.ts';
import type { Killer, Prior } from './prior.ts';
import type { Reach } from './reach.ts';
import { cleanWarmthOf } from './record.ts';
import type { Switch } from './switch.ts';

/** Below this, choosing among a file's tests saves less than a second run costs. */
const QUICK_FILE_MS = 250;
const QUICK_START_MS = 5000;
const MOST_NAMES = 150;
/** A mutant is stopped when its own loops have run this much longer than twice the tests' whole time. */
const ENDLESS_MS = 100;
const SLACK_MS = 3000;
const GROWTH = 4;

export interface Fault {
  /** Its number on the switch, or the files that hold it. */
  shown: number | Variant[];
  reach: Reach;
  /** The test files to ask first. */
  leads: string[];
  /** A test may depend on it without coming to it, through what an earlier test left. */
  isRemembered: boolean;
  mayHang: boolean;
}

export type Answer =
  | { status: 'killed'; killer: Killer; run: TimedRun }
  /** `unseen`: the tests did not run the code behind the switch. `unsure`: they fail without the fault too. */
  | { status: 'survived' | 'timeout' | 'unviable' | 'unseen' | 'unsure' };

/** Without files, the whole suite. */
interface Question {
  files?: string[];
  names?: string[];
  warmth: Warmth;
  /** The files are loaded anew, though all else stays. */
  reloads?: boolean;
  /** How long it takes without a fault. */
  ms: number;
}

export class Inquiry {
  /** The files as they are without a fault. */
  ground: Variant[] = [];
  private readonly bench: Bench;
  private readonly board: Switch;
  private readonly prior: Prior;
  /** How each file passes by itself, if it does. */
  private readonly standings = new Map<string, Question | undefined>();
  private readonly trusted = new Set<string>();
  /** The files with a test that does not pass without the others. */
  private readonly ordered = new Set<string>();
  /** Those that found a fault since `isStillSound` was last asked. */
  private recent: Question[] = [];

  constructor(bench: Bench, board: Switch, prior: Prior) {
    this.bench = bench;
    this.board = board;
    this.prior = prior;
  }

  /** The likeliest tests first, until one fails. */
  async ask(fault: Fault): Promise<Answer> {
    let wasSeen = false;
    for await (const question of this.questionsOn(fault)) {
      const answer = await this.put(question, fault);
      if (answer.status === 'unsure' && question.names) {
        for (const file of question.files ?? []) this.ordered.add(file);
        return this.ask(fault);
      }
      if (answer.status !== 'survived' && answer.status !== 'unseen') return answer;
      wasSeen ||= answer.status === 'survived';
    }
    return { status: wasSeen ? 'survived' : 'unseen' };
  }

  /** False when a mutant has left something behind that fails tests. The process is then a new one. */
  async isStillSound(): Promise<boolean> {
    // A host that serves no new process gives each run new globals, so only files could have been left.
    const suspects = this.bench.runner.serves('isolated') ? this.recent : this.recent.slice(-1);
    const asked = groupBy(suspects, ({ files, warmth }) => `${warmth} ${files}`);
    this.recent = [];
    for (const alike of asked.values()) {
      const names = alike.every((each) => each.names) ? alike.flatMap((each) => each.names ?? []) : undefined;
      if (await this.passes({ ...(alike[0] as Question), names })) continue;
      this.bench.runner.close();
      return false;
    }
    return true;
  }

  private async *questionsOn(fault: Fault): AsyncGenerator<Question> {
    const { reach, leads } = fault;
    const known = [...new Set([...leads, ...reach.files.keys()])];
    const files = known.filter((file) => this.prior.passing.has(file) && (reach.isOpen || reach.files.has(file)));
    const canSelect = !RUNNERS[this.bench.suite.runner].runsEverything && !this.prior.passing.has('');
    const inPart: Question[] = [];
    let needsAll = reach.isOpen || !canSelect;
    for (let size = 1; canSelect && files.length > 0; size *= GROWTH) {
      const standings = [];
      for (const file of files.splice(0, size)) standings.push(await this.standingOf(file, fault));
      needsAll ||= standings.includes(undefined);
      for (const whole of together(standings.filter((each) => each !== undefined))) {
        const names = this.namesFor(whole, fault);
        const leftBehind = whole.files?.filter((file) => fault.isRemembered || reach.loadedIn.has(file)) ?? [];
        if (names && leftBehind.length > 0) inPart.push({ ...whole, files: leftBehind });
        yield { ...whole, names };
      }
    }
    yield* needsAll ? [{ warmth: 'fresh', ms: this.prior.ms } as const] : inPart;
  }

  private namesFor({ files = [], ms }: Question, { reach, isRemembered }: Fault): string[] | undefined {
    const own = files.map((file) => (this.ordered.has(file) ? undefined : reach.files.get(file)));
    if (own.some((each) => !each?.size)) return undefined;
    const names = [...new Set(own.flatMap((each) => [...(each ?? [])]))];
    return isRemembered && (ms < QUICK_FILE_MS || names.length > MOST_NAMES) ? undefined : names;
  }

  private async standingOf(file: string, { shown, reach }: Fault): Promise<Question | undefined> {
    const warmest: Warmth[] =
      typeof shown !== 'number' ? [cleanWarmthOf(this.bench)] : reach.isStatic ? ['reused'] : ['loaded', 'reused'];
    const ladder = [...new Set<Warmth>([...warmest.filter((each) => this.bench.runner.serves(each)), 'isolated'])];
    const reloads = reach.loadedIn.has(file);
    const key = `${ladder[0]} ${reloads} ${file}`;
    if (!this.standings.has(key)) this.standings.set(key, await this.firstThatPasses(file, ladder, reloads));
    return this.standings.get(key);
  }

  private async firstThatPasses(file: string, ladder: Warmth[], reloads: boolean): Promise<Question | undefined> {
    for (const warmth of ladder) {
      const question = { files: [file], warmth, reloads, ms: this.prior.ms };
      const run = await this.runPlain(question);
      if (!this.isClean(run) || this.prior.shortIn(run, [file]).length > 0) continue;
      // The time of a host's first run is mostly its start.
      return { ...question, ms: run.isFirst && run.ms < QUICK_START_MS ? (await this.runPlain(question)).ms : run.ms };
    }
    return undefined;
  }

  private async put(question: Question, fault: Fault, patience = 1): Promise<Answer> {
    const { shown, mayHang } = fault;
    const isSwitched = typeof shown === 'number';
    this.board.set(
      isSwitched ? shown : 0,
      ENDLESS_MS + 2 * question.ms,
      question.warmth === 'loaded' ? fault.reach.replay : undefined,
    );
    const run = await this.run(isSwitched ? this.ground : shown, question, patience);
    const log = this.board.lines();
    const isSeen = !isSwitched || log.has(String(shown));
    if (log.has('endless')) return { status: 'timeout' };
    if (!isSwitched && isUnviable(run)) return { status: 'unviable' };
    const killer = this.prior.killerIn(run);
    // A busy machine can look like a hang.
    if (!killer && run.outcome === 'timed_out')
      return patience > 1 || (mayHang && isSeen)
        ? { status: isSeen ? 'timeout' : 'unseen' }
        : this.put(question, fault, 3);
    if (!isSeen) return { status: 'unseen' };
    if (!killer) return { status: 'survived' };
    return this.credit(killer, question, run);
  }

  private async credit(killer: Killer, question: Question, run: TimedRun): Promise<Answer> {
    if (!(await this.isTrusted(question, killer))) return { status: 'unsure' };
    if (question.warmth !== 'fresh') this.recent.push(narrowedTo(killer, question));
    return { status: 'killed', killer, run };
  }

  /** A whole file has passed by itself already. */
  private async isTrusted(question: Question, { file, name }: Killer): Promise<boolean> {
    const key = question.names ? `${file} ${name.replace(SURE_ROW_ID, '')}` : `${question.files}`;
    if (this.trusted.has(key) || (!question.names && question.files?.length === 1)) return true;
    if (!(await this.passes(question.names ? narrowedTo({ file, name }, question) : question))) {
      // It may be this very mutant that spoilt the process.
      this.bench.runner.close();
      if (!(await this.passes(question))) return false;
    }
    this.trusted.add(key);
    return true;
  }

  private async passes(question: Question): Promise<boolean> {
    return this.isClean(await this.runPlain(question));
  }

  private isClean(run: TimedRun): boolean {
    return !this.prior.killerIn(run) && run.outcome !== 'timed_out';
  }

  private runPlain(question: Question): Promise<TimedRun> {
    this.board.set(0);
    return this.run(this.ground, question, 3);
  }

  private run(
    variants: Variant[],
    { files, names, warmth, reloads, ms }: Question,
    patience: number,
  ): Promise<TimedRun> {
    // A rewritten file may have to be compiled, which the first run of the suite had to as well.
    const buildMs = variants === this.ground || this.bench.runner.serves(warmth) ? 0 : this.prior.ms;
    const timeoutMs = patience * (SLACK_MS + 4 * ms + buildMs);
    const request = { files, names, reloads, bail: this.prior.mayBail(files), withoutLines: true, timeoutMs };
    return this.bench.run(variants, request, warmth);
  }
}

function narrowedTo({ file, name }: Killer, question: Question): Question {
  if (!question.files?.includes(file)) return question;
  return { ...question, files: [file], names: question.names && name ? [name] : question.names };
}

/** One question for the files that run in the same way. */
function together(questions: Question[]): Question[] {
  return [...groupBy(questions, ({ warmth, reloads }) => `${warmth} ${reloads}`).values()].map((own) => ({
    ...(own[0] as Question),
    files: own.flatMap(({ files }) => files ?? []),
    ms: sumBy(own, ({ ms }) => ms),
  }));
}

/** A compiler or a type checker refused it. */
function isUnviable({ isUnbuilt, loadErrors }: TimedRun): boolean {
  const refused = /^(Compile|Syntax|Indentation|TypeCheck|TS)Error$/;
  return (
    Boolean(isUnbuilt) ||
    loadErrors.some(
      ({ failure }) => refused.test(failure.errorType ?? '') || /\bTS\d{4}:|Transform failed/.test(failure.message),
    )
  );
}
