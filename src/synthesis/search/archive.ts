import { withFixtures } from '../inputs/fixtures.ts';
import type { Sampler } from '../inputs/sampler.ts';
import { calleeKey, type SeedPool } from '../inputs/seed-pool.ts';
import { branchesTaken, type Case, caseOf, isLethal, lastCall } from '../model/cases.ts';
import type { Subject } from '../model/subject.ts';
import { type Callee, type Value, keyOf } from '../model/values.ts';
import type { Goal } from './goals.ts';
import { judge, type Trial } from './trial.ts';

const PER_PATH = 3;
const MAX_PATHS = 5000;
const FRONTIER = 8;
const SCENES_PER_TYPE = 60;
const SCENES_PER_CALLEE = 12;
const LONGEST_SCENE = 4;
const MAX_FIXTURES = 4;
/** Each lost process costs seconds, so a callee that loses this many is left alone. */
const MAX_LOSSES = 3;

/** Calls that leave an object ready for another call, and the index of the one that gave it. */
interface Scene extends Case {
  on: number;
}

/** The best that the search has found in one file. All of the file's targets share it. */
export class Archive {
  readonly seedPool: SeedPool;
  readonly subject: Subject;
  readonly byLine = new Map<number, Trial>();
  /** For each goal that is being steered to, the trial that came nearest. */
  readonly nearest = new Map<Goal, { distance: number; trial: Trial }>();
  readonly scenes = new Map<string, Scene[]>();
  /** The simplest crash on well-typed input, by line. */
  readonly crashes = new Map<number, Trial>();
  /** The latest trials that took a parser further. Its next rule is most likely one change away from them. */
  frontier: Trial[] = [];
  private goals: Goal[] = [];
  private readonly byPath = new Map<string, Trial[]>();
  private readonly tried = new Set<string>();
  /** For each pattern, whether it was ever sought in more than an empty text. */
  private readonly searches = new Map<string, boolean>();
  private readonly losses = new Map<string, number>();

  constructor(seedPool: SeedPool) {
    this.seedPool = seedPool;
    this.subject = seedPool.subject;
  }

  /** From now on `nearest` is kept for these. */
  steerTo(goals: Goal[]): void {
    this.goals = goals;
    this.nearest.clear();
    for (const trial of this.trials()) this.addApproaches(trial);
  }

  /** From now on every case is new, for a search that asks something else of it. */
  forgetTried(): void {
    this.tried.clear();
  }

  /** Runs the cases that are new, then again with the fixtures that they lacked. Says whether any got further than those before. */
  async explore(cases: Case[], sampler: Sampler): Promise<{ trials: Trial[]; advanced: boolean }> {
    const trials: Trial[] = [];
    for (let next = cases; next.length > 0;) {
      const ran = await this.run(next.filter((tried) => this.tried.size < this.tried.add(keyOf(tried)).size));
      trials.push(...ran);
      const open = ran.filter(({ setting }) => setting.length < MAX_FIXTURES);
      next = open.flatMap(({ calls, setting, outcome }) => withFixtures(caseOf(calls, setting), outcome, sampler));
    }
    return { trials, advanced: trials.map((trial) => this.add(trial)).includes(true) };
  }

  async run(cases: Case[]): Promise<Trial[]> {
    const safe = cases.filter(({ calls }) => calls.length > 0 && !calls.some(({ callee }) => this.isGivenUp(callee)));
    const outcomes = await this.subject.run(safe);
    return outcomes.map((outcome, at) => {
      const tried = safe[at] as Case;
      if (isLethal(outcome)) {
        const key = calleeKey(lastCall(tried.calls).callee);
        this.losses.set(key, (this.losses.get(key) ?? 0) + 1);
      }
      return judge(tried, outcome, this.seedPool);
    });
  }

  /** The cheapest few for each way through the code. */
  trials(): Trial[] {
    return [...this.byPath.values()].flat();
  }

  private isGivenUp(callee: Callee): boolean {
    return this.losses.size > 0 && (this.losses.get(calleeKey(callee)) ?? 0) >= MAX_LOSSES;
  }

  /** Whether it got further than those before it. */
  private add(trial: Trial): boolean {
    const advances = [this.addLines(trial), this.addSearches(trial), this.addApproaches(trial)];
    if ((advances[0] || advances[1]) && trial.outcome.sought?.length)
      this.frontier = [...this.frontier, trial].slice(-FRONTIER);
    const isNewPath = this.addPath(trial);
    if (trial.wellTyped && trial.outcome.ending === 'crashed') this.addCrash(trial);
    if (leavesObject(trial)) this.addObjects(trial, isNewPath);
    return advances.includes(true);
  }

  /** Finding a separator runs no new line, yet it gives a later search its first text to look in. */
  private addSearches({ outcome: { sought = [] } }: Trial): boolean {
    let advanced = false;
    for (const [text, pattern] of sought) {
      const hadText = this.searches.get(pattern);
      advanced ||= hadText === false && text !== '';
      this.searches.set(pattern, hadText === true || text !== '');
    }
    return advanced;
  }

  private addCrash(trial: Trial): void {
    const line = trial.outcome.thrown?.line;
    if (line && trial.cost < (this.crashes.get(line)?.cost ?? Infinity)) this.crashes.set(line, trial);
  }

  private addLines(trial: Trial): boolean {
    let advanced = false;
    for (const line of trial.outcome.lines) {
      const best = this.byLine.get(line);
      if (best && best.cost <= trial.cost) continue;
      advanced ||= best?.grade !== trial.grade;
      this.byLine.set(line, trial);
    }
    return advanced;
  }

  private addApproaches(trial: Trial): boolean {
    let advanced = false;
    for (const goal of this.goals) {
      const [distance, best] = [goal.distance(trial), this.nearest.get(goal)];
      if (distance === Infinity || (best && (best.distance - distance || best.trial.cost - trial.cost) <= 0)) continue;
      advanced ||= !best || distance < best.distance * 0.5;
      this.nearest.set(goal, { distance, trial });
    }
    return advanced;
  }

  private addPath(trial: Trial): boolean {
    const { lines, ending } = trial.outcome;
    const taken = branchesTaken(trial.outcome).sort();
    const path = `${calleeKey(lastCall(trial.calls).callee)} ${ending} ${lines.length} ${taken}`;
    const known = this.byPath.get(path);
    if (!known && this.byPath.size >= MAX_PATHS) return false;
    this.byPath.set(path, [...(known ?? []), trial].sort(byCost).slice(0, PER_PATH));
    return !known;
  }

  /** The last call's result, and the object that it was made on. */
  private addObjects(trial: Trial, isNewPath: boolean): void {
    const { calls, setting, outcome } = trial;
    const last = lastCall(calls);
    const changesIt = outcome.observed.some(({ subject }) => subject === 'receiver');
    const isScene = calls.length === 1 || (calls.length <= LONGEST_SCENE && (isNewPath || changesIt));
    for (const on of new Set([calls.length - 1, ...(outcome.thrown ? [] : [last.on ?? 0])])) {
      const type = outcome.steps[on]?.type;
      if (type === undefined) continue;
      if (isMaker(trial)) this.seedPool.addMaker(type, last);
      if (isScene) this.addScene(type, { ...caseOf(calls, setting), on });
    }
  }

  private addScene(type: string, scene: Scene): void {
    const known = this.scenes.get(type) ?? [];
    const { source } = lastCall(scene.calls).callee;
    const alike = known.filter(({ calls }) => lastCall(calls).callee.source === source).length;
    if (alike < (known.length < SCENES_PER_TYPE ? SCENES_PER_CALLEE : 1)) this.scenes.set(type, [...known, scene]);
  }
}

/** A call that throws has a type only where the language lets later calls look at the error. */
const leavesObject = ({ wellTyped, outcome: { ending, steps, coerced } }: Trial): boolean =>
  wellTyped && !coerced && (ending === 'returned' || (ending === 'threw' && steps.at(-1)?.type !== undefined));

/** Whether it is one plain expression, which can stand as an argument. */
const isMaker = ({ calls, setting, outcome }: Trial): boolean =>
  calls.length === 1 &&
  setting.length === 0 &&
  !outcome.thrown &&
  !outcome.steps[0]?.awaited &&
  lastCall(calls).args.every(isShallow);

const isPlain = ({ kind }: Value): boolean => kind !== 'made' && kind !== 'recorder';
const isShallow = (value: Value): boolean => (value.kind === 'made' ? value.call.args.every(isPlain) : isPlain(value));

export const byCost = (one: Trial, other: Trial): number => one.cost - other.cost;
