// Who takes the place of a target that was asked for and cannot be tested.
import type { Target } from '../../targets/target.ts';
import type { Assignment } from '../assignment.ts';

/** A file in which the generator has tried and declined this many targets waits behind the others. */
const DECLINES_PER_FILE = 3;

export class StandIns {
  /** The targets that were looked at for a place, and could not be tested either. */
  readonly passedOver: Assignment[] = [];
  /** The targets whose place nobody has taken. */
  readonly vacant: string[] = [];
  /** Why no file that was tried would load, once that has ended the search. */
  commonCause: string | undefined;
  private readonly tried: Assignment[] = [];
  private readonly assign: (target: Target) => Promise<Assignment>;
  private reserve: Target[];

  constructor(reserve: Target[], assign: (target: Target) => Promise<Assignment>) {
    this.reserve = reserve;
    this.assign = assign;
  }

  /** Nobody takes the place of a function that the user named. */
  vacate({ named, report }: Assignment): void {
    if (!named) this.vacant.push(report.stand_in_for ?? report.target);
  }

  /** The next best targets that nothing is known to block, one for each vacant place. */
  async draw(isWanted: (target: Target) => boolean, most = Infinity): Promise<Assignment[]> {
    const drawn: Assignment[] = [];
    for (let target; drawn.length < most && this.vacant.length > 0 && (target = this.reserve.shift());) {
      if (!isWanted(target)) continue;
      const assignment = await this.assign(target);
      if (!assignment.report.reason) assignment.report.stand_in_for = this.vacant.shift();
      (assignment.report.reason ? this.passedOver : drawn).push(assignment);
    }
    return drawn;
  }

  /** Takes in how a batch ended, and gives how many stand-ins are worth drawing now. `isLast`: no other is to come. */
  learn(batch: Assignment[], isLast: boolean): number {
    this.tried.push(...batch);
    for (const { target, unloadable } of batch) {
      const isThere = ({ file }: Target): boolean => file === target.file;
      const declines = this.tried.filter((each) => isThere(each.target) && each.report.reason === 'cannot_test');
      if (unloadable) this.reserve = this.reserve.filter((each) => !isThere(each));
      else if (declines.length >= DECLINES_PER_FILE) this.reserve.sort((a, b) => +isThere(a) - +isThere(b));
    }
    const cause = this.tried[0]?.report.detail;
    if (!this.tried.every(({ unloadable, report }) => unloadable && report.detail === cause)) return Infinity;
    if (!isLast) return 0;
    // One more file shows whether the fault lies in that module or in something that they all need.
    if (new Set(this.tried.map(({ target }) => target.file)).size === 1) return 1;
    this.commonCause = cause;
    return 0;
  }
}
