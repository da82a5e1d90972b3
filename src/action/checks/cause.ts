import { toHealError } from '../../system/errors.ts';

/** In place of the hints that name a flag of the command line. */
const HINTS: Record<string, string> = {
  no_confinement: 'On a runner that is thrown away after the job, set `unconfined: true`.',
  tests_timed_out: 'Raise `time-budget`, or write a coverage report in an earlier step.',
};

/** The cause and its mend on one line, and then what a program printed. */
export function causeOf(error: unknown): string {
  const { code, message, hint } = toHealError(error);
  const [headline, ...output] = message.split('\n');
  return [`${headline} ${HINTS[code] ?? hint}`, ...output].join('\n');
}
