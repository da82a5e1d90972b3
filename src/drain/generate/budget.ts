// What the calls of one drain have cost, and how much of `--max-cost` the next may use.
import type { CallResult, Generator } from '../../generators/generator.ts';
import type { TestsDocument } from '../../output/tests-document.ts';
import type { DrainRequest } from '../request.ts';

interface Spender {
  request: DrainRequest;
  generator: Generator;
  document: TestsDocument;
}

/** Less than this buys no answer. */
const LEAST_USD = 0.001;

export class Purse {
  /** Promised to calls that are under way, or to calls that ended without saying what they had cost. */
  private held = 0;
  private underWay = 0;

  /** `budgetUsd` is undefined without a limit. Gives undefined, and makes no call, when the limit is reached. */
  async spend(spender: Spender, call: (budgetUsd?: number) => Promise<CallResult>): Promise<CallResult | undefined> {
    const { request, generator, document } = spender;
    const { maxCost, jobs = 1 } = request;
    if (maxCost === undefined || !generator.countsCost) return entered(spender, await call());
    const left = maxCost - (document.cost?.usd ?? 0) - this.held;
    const share = left / Math.max(1, jobs - this.underWay);
    if (share < LEAST_USD) return undefined;
    this.held += share;
    this.underWay++;
    const result = await call(share).finally(() => this.underWay--);
    if (typeof result.usage?.usd === 'number') this.held -= share;
    return entered(spender, result);
  }
}

/** Adds a call to the report's cost. One that `--resume` reuses was paid for too. */
export function entered<Result extends CallResult>({ document }: Spender, result: Result): Result {
  if (result.usage === undefined) return result;
  const cost = (document.cost ??= { usd: null, input_tokens: 0, output_tokens: 0, calls: 0, unreported_calls: 0 });
  cost.calls++;
  if (result.usage === null) cost.unreported_calls++;
  const { usd = null, input_tokens = 0, output_tokens = 0 } = result.usage ?? {};
  if (usd !== null) cost.usd = Number(((cost.usd ?? 0) + usd).toFixed(6));
  cost.input_tokens += input_tokens;
  cost.output_tokens += output_tokens;
  return result;
}

/** The flags that this generator cannot honour. They are said before anything runs. */
export function caveatsOf({ request, generator: { name, countsCost, takesModel, local } }: Spender): string[] {
  const unlimited = request.maxCost !== undefined && !countsCost && !local;
  return [
    unlimited &&
      `${name} reports no cost, so --max-cost cannot be enforced. Only --top and --generator-timeout limit it.`,
    request.model !== undefined && !takesModel && `The generator ${name} takes no model, so --model has no effect.`,
  ].filter((caveat) => typeof caveat === 'string');
}
