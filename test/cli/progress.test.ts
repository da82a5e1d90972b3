import { afterEach, expect, test, vi } from 'vitest';
import { withProgress } from '../../src/cli/progress.ts';

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

async function logOf(work) {
  vi.useFakeTimers();
  const [start, log] = [Date.now(), []];
  vi.spyOn(process.stderr, 'write').mockImplementation((text) => log.push(`${(Date.now() - start) / 1000} ${text}`));
  await withProgress(work);
  vi.advanceTimersByTime(60_000);
  return log;
}

test('a log hears of a long step every few seconds, and nothing once the work is done', async () => {
  const log = await logOf(async ({ step, detail }) => {
    step('Running jest');
    vi.advanceTimersByTime(10_000);
    detail('40 tests');
    vi.advanceTimersByTime(10_000);
  });
  expect(log).toEqual(['7 heal: Running jest · 7s\n', '14 heal: Running jest · 40 tests · 14s\n']);
});

test('a question is not interrupted', async () => {
  expect(await logOf(({ asking }) => asking(async () => vi.advanceTimersByTime(30_000)))).toEqual([]);
});
