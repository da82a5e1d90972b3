// Retries stay on, so that the project's tests count as they do in its own run. But no failed attempt goes unrecorded.
import { describeFailure } from './failures.ts';
import type { TestResult } from './result.ts';
import type { RunEvent } from './run-event.ts';
import type { Job } from './runner.ts';

export function failedAttemptIn(
  job: Job,
  file: string,
  { status, retried, error }: Extract<RunEvent, { kind: 'test' }>,
): Pick<TestResult, 'failedAttempt'> {
  if (status !== 'passed' || !retried) return {};
  const failure = describeFailure(job, file, error ?? { message: '' }, false);
  const message = `It passed only on a retry. ${failure.message}`.trim();
  return { failedAttempt: { ...failure, message } };
}
