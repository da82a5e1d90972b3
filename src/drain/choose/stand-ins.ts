// Who takes the place of a target that was asked for and cannot be tested.
import type { Target } from '../../targets/target.ts';
import type { DrainTask } from '../task.ts';

/** A file in which the generator has tried and declined this many targets waits behind the others. */
const DECLINES_PER_FILE = 3;

export class StandIns {
  /** The targets whose place nobody has taken. */
  readonly vacant: string[] = [];
  private readonly passedOver: DrainTask[] = [];
  private readonly tried: DrainTask[] = [];
  private readonly isOurs: (target: Target) => boolean;
  private readonly assign: (target: Target) => Promise<DrainTask>;
  private reserve: Target[];
  private commonCause: string | undefined;

  constructor(reserve: Target[], isOurs: (target: Target) => boolean, assign: (target: Target) => Promise<DrainTask>) {
    this.reserve = reserve;
    this.isOurs = isOurs;
    this.assign = assign;
  }

  /** The next best targets that nothing is known to block, one for each vacant place. */
  async drawFor(vacated: DrainTask[], isWanted?: (target: Target) => boolean, most = Infinity): Promise<DrainTask[]> {
    // Nobody takes the place of a function that the user named.
    for (const { named, standInFor, target } of vacated) if (!named) this.vacant.push(standInFor ?? target.target);
    const drawn: DrainTask[] = [];
    for (let target; drawn.length < most && this.vacant.length > 0 && (target = this.reserve.shift());) {
      if (isWanted?.(target) === false) continue;
      const task = await this.assign(target);
      if (task.stop) this.passedOver.push(task);
      else drawn.push({ ...task, standInFor: this.vacant.shift() });
    }
    return drawn;
  }

  /** For the `vacated` targets of a batch that has ended. `isLast` says that no other batch is to come. */
  replace(batch: DrainTask[], vacated: DrainTask[], isLast: boolean): Promise<DrainTask[]> {
    return this.drawFor(vacated, this.isOurs, this.learn(batch, isLast));
  }

  results(): { passedOver: DrainTask[]; commonCause: string | undefined } {
    return { passedOver: this.passedOver.filter(({ target }) => this.isOurs(target)), commonCause: this.commonCause };
  }

  /** Takes in how a batch ended, and gives how many stand-ins are worth drawing now. */
  private learn(batch: DrainTask[], isLast: boolean): number {
    this.tried.push(...batch);
    for (const { target, stop } of batch) {
      const isThere = ({ file }: Target): boolean => file === target.file;
      const declines = this.tried.filter((each) => isThere(each.target) && each.stop?.reason === 'cannot_test');
      if (stop?.unloadable) this.reserve = this.reserve.filter((each) => !isThere(each));
      else if (declines.length >= DECLINES_PER_FILE) this.reserve.sort((a, b) => +isThere(a) - +isThere(b));
    }
    const cause = this.tried[0]?.stop?.detail;
    if (!this.tried.every(({ stop }) => stop?.unloadable && stop.detail === cause)) return Infinity;
    if (!isLast) return 0;
    // One more file shows whether the fault lies in that module or in something that they all need.
    if (new Set(this.tried.map(({ target }) => target.file)).size === 1) return 1;
    this.commonCause = cause;
    return 0;
  }
}
