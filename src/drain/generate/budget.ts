// What the calls of one drain have cost, and how much of `--max-cost` the next may use.
import type { CallResult } from '../../generators/generator.ts';
import type { DrainReporter } from '../events.ts';
import type { DrainRequest } from '../request.ts';

type Limits = Pick<DrainRequest, 'maxCost' | 'jobs'>;

/** Less than this buys no answer. */
const LEAST_USD = 0.001;

export class CostBudget {
  private readonly limits: Limits;
  private readonly reporter: DrainReporter;
  private spent = 0;
  /** Promised to calls that are under way, or to calls that ended without saying what they had cost. */
  private held = 0;
  private underWay = 0;

  constructor(limits: Limits, reporter: DrainReporter) {
    this.limits = limits;
    this.reporter = reporter;
  }

  /** `budgetUsd` is undefined without a limit. Gives undefined, and makes no call, when the limit is reached. */
  async spend(call: (budgetUsd?: number) => Promise<CallResult>): Promise<CallResult | undefined> {
    const { maxCost, jobs = 1 } = this.limits;
    if (maxCost === undefined) return this.charge(await call());
    const share = (maxCost - this.spent - this.held) / Math.max(1, jobs - this.underWay);
    if (share < LEAST_USD) return undefined;
    this.held += share;
    this.underWay++;
    const result = await call(share).finally(() => this.underWay--);
    if (typeof result.usage?.usd === 'number') this.held -= share;
    return this.charge(result);
  }

  /** A call that `--resume` reuses was paid for too. */
  charge<Result extends CallResult>(result: Result): Result {
    const { usage } = result;
    if (usage !== undefined) this.reporter.emit({ type: 'paid', usage });
    this.spent = Number((this.spent + (usage?.usd ?? 0)).toFixed(6));
    return result;
  }
}
