import { calleeKey, type Material } from '../inputs/material.ts';
import { branchesTaken, type Case, isLethal, lastCall } from '../model/cases.ts';
import type { Subject } from '../model/subject.ts';
import { type Callee, type Value, keyOf } from '../model/values.ts';
import { judge, type Trial } from './trial.ts';

const PER_PATH = 3;
const MAX_PATHS = 5000;
const SCENES_PER_TYPE = 60;
const LONGEST_SCENE = 4;
/** Each lost process costs seconds, so a callee that loses this many is left alone. */
const MAX_LOSSES = 3;

/** The best that the search has found in one file. All of the file's targets share it. */
export class Archive {
  readonly material: Material;
  readonly subject: Subject;
  readonly byLine = new Map<number, Trial>();
  readonly byBranch = new Map<number, { distance: number; trial: Trial }>();
  /** Calls that leave an object of a type ready for another call, and the index of the one that gave it. */
  readonly scenes = new Map<string, { calls: Case; on: number }[]>();
  /** The simplest crash on well-typed input, by line. */
  readonly crashes = new Map<number, Trial>();
  private readonly byPath = new Map<string, Trial[]>();
  private readonly tried = new Set<string>();
  private readonly losses = new Map<string, number>();

  constructor(material: Material) {
    this.material = material;
    this.subject = material.subject;
  }

  /** Runs the cases that are new, and gives their trials and whether any got further than those before. */
  async explore(cases: Case[]): Promise<{ trials: Trial[]; advanced: boolean }> {
    const fresh = cases.filter((calls) => this.tried.size < this.tried.add(keyOf(calls)).size);
    const trials = await this.run(fresh);
    return { trials, advanced: trials.map((trial) => this.add(trial)).includes(true) };
  }

  async run(cases: Case[]): Promise<Trial[]> {
    const safe = cases.filter((calls) => calls.length > 0 && !calls.some(({ callee }) => this.isGivenUp(callee)));
    const outcomes = await this.subject.run(safe);
    return outcomes.map((outcome, at) => {
      const calls = safe[at] as Case;
      if (isLethal(outcome)) {
        const key = calleeKey(lastCall(calls).callee);
        this.losses.set(key, (this.losses.get(key) ?? 0) + 1);
      }
      return judge(calls, outcome, this.material);
    });
  }

  /** The cheapest few for each way through the code. */
  trials(): Trial[] {
    return [...this.byPath.values()].flat();
  }

  private isGivenUp(callee: Callee): boolean {
    return this.losses.size > 0 && (this.losses.get(calleeKey(callee)) ?? 0) >= MAX_LOSSES;
  }

  private add(trial: Trial): boolean {
    const { lines, approaches, ending, thrown } = trial.outcome;
    let advanced = false;
    for (const line of lines) {
      const best = this.byLine.get(line);
      if (best && best.cost <= trial.cost) continue;
      advanced ||= best?.grade !== trial.grade;
      this.byLine.set(line, trial);
    }
    for (const [branch, distance] of approaches) {
      const best = this.byBranch.get(branch);
      if (best && (best.distance - distance || best.trial.cost - trial.cost) <= 0) continue;
      advanced ||= !best || distance < best.distance * 0.5;
      this.byBranch.set(branch, { distance, trial });
    }
    if (ending === 'crashed' && trial.wellTyped && thrown?.line) {
      if (trial.cost < (this.crashes.get(thrown.line)?.cost ?? Infinity)) this.crashes.set(thrown.line, trial);
    }
    const isNewPath = this.addPath(trial);
    // A call that throws has a type only where the language lets later calls look at the error.
    const leavesObject =
      ending === 'returned' || (ending === 'threw' && trial.outcome.steps.at(-1)?.type !== undefined);
    if (leavesObject && trial.wellTyped && !trial.outcome.coerced) this.addScene(trial, isNewPath);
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

  private addScene({ calls, outcome }: Trial, isNewPath: boolean): void {
    const last = lastCall(calls);
    for (const on of new Set([calls.length - 1, ...(outcome.thrown ? [] : [last.on ?? 0])])) {
      const type = outcome.steps[on]?.type;
      if (type === undefined || calls.length > LONGEST_SCENE) continue;
      const isFlat = last.args.every((arg) => isPlain(arg) || (arg.kind === 'made' && arg.call.args.every(isPlain)));
      if (calls.length === 1 && isFlat && !outcome.thrown && !outcome.steps[0]?.awaited)
        this.material.addMaker(type, last);
      const known = this.scenes.get(type) ?? [];
      const changesIt = outcome.observed.some(({ subject }) => subject === 'receiver');
      if (!isNewPath && !changesIt && calls.length > 1) continue;
      const alike = known.filter((scene) => lastCall(scene.calls).callee.source === last.callee.source).length;
      if (known.length < SCENES_PER_TYPE ? alike < 12 : alike === 0) this.scenes.set(type, [...known, { calls, on }]);
    }
  }
}

const isPlain = ({ kind }: Value): boolean => kind !== 'made' && kind !== 'recorder';

export const byCost = (one: Trial, other: Trial): number => one.cost - other.cost;
