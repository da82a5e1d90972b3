// A call in a process that goes on. Only the call knows its secrets, so whatever leaves it is masked here.
import { HealError, toHealError } from '../system/errors.ts';
import { masked, maskedData } from '../system/masking.ts';
import { runInScope } from '../system/run-in-scope.ts';
import { never } from '../system/scope.ts';

export async function isolate<Given extends { reporter: object; signal?: AbortSignal }, Result>(
  call: Given,
  work: (call: Given) => Promise<Result>,
): Promise<Result> {
  let isSettled = false;
  const guarded = (listener: unknown): unknown =>
    typeof listener === 'function'
      ? (...args: unknown[]): unknown => (isSettled ? never() : listener(...args.map((arg) => maskedData(arg))))
      : listener;
  const reporter = Object.fromEntries(Object.entries(call.reporter).map(([name, each]) => [name, guarded(each)]));
  try {
    return await runInScope(call.signal, async () => {
      try {
        return maskedData(await work({ ...call, reporter }));
      } catch (error) {
        const { code, message, hint, cause } = toHealError(error);
        throw new HealError(code, masked(message), masked(hint), { cause });
      }
    });
  } finally {
    isSettled = true;
  }
}
