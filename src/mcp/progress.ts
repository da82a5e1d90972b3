import type { ServerContext } from '@modelcontextprotocol/server';
import type { TestsReporter } from '../api/tests.ts';

const TICK_MS = 250;
/** Clients give up on a call that says nothing for a minute or so. */
const LONGEST_SILENCE_MS = 5000;

/** Steps become progress notifications, if the client asked for any. Warnings are gathered for the result. */
export async function withReporter<Result>(
  { mcpReq }: ServerContext,
  work: (reporter: TestsReporter, warnings: string[]) => Promise<Result>,
): Promise<Result> {
  const progressToken = mcpReq._meta?.progressToken;
  const warnings: string[] = [];
  let current = { step: '', detail: '' };
  let last = { message: '', at: Date.now(), progress: 0 };
  const tick = (): void => {
    const message = [current.step || 'Working', current.detail].filter(Boolean).join(' · ');
    const isNews = message !== last.message || Date.now() - last.at >= LONGEST_SILENCE_MS;
    if (progressToken === undefined || mcpReq.signal.aborted || !isNews) return;
    last = { message, at: Date.now(), progress: last.progress + 1 };
    const params = { progressToken, progress: last.progress, message };
    // The client may have gone.
    mcpReq.notify({ method: 'notifications/progress', params }).catch(() => undefined);
  };
  const timer = setInterval(tick, TICK_MS).unref();
  // The document says all that these would.
  const ignore = (): void => undefined;
  const reporter: TestsReporter = {
    step: (step) => void (current = { step, detail: '' }),
    detail: (detail, step = current.step) => void (current = { step, detail }),
    warn: (text) => void (warnings.includes(text) || warnings.push(text)),
    tell: ignore,
    plan: ignore,
    patch: ignore,
  };
  return work(reporter, warnings).finally(() => clearInterval(timer));
}
