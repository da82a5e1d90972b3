// Runs the checks in turn. Each has its own share of the time, and whatever becomes of one, the next runs.
import type { Reporter } from '../api/call.ts';
import { sumBy } from '../system/collections.ts';
import { LONGEST_TIMER_MS } from '../system/time-budget.ts';
import { behaviour } from './checks/behaviour.ts';
import { causeOf } from './checks/cause.ts';
import type { Change, Check, CheckResult } from './checks/check.ts';
import { coverage } from './checks/coverage.ts';
import { mutants } from './checks/mutants.ts';
import { tests } from './checks/tests.ts';
import type { CheckName } from './inputs.ts';

const CHECKS: Record<CheckName, Check> = { tests, coverage, behaviour, mutants };
/** After its share, a check has this long to hand over what it knows. */
const GRACE_SECONDS = 20;
const OUT_OF_TIME = 'Its share of the time ran out. Raise `time-budget`.';

export interface Verdict extends CheckResult {
  check: Check;
  fails: boolean;
}

/** Gives the verdicts so far before each check, and all of them at the end. Those still to come are incomplete. */
export async function* review(folder: string, change: Change, reporter: Reporter): AsyncGenerator<Verdict[]> {
  const checks = change.checks.map((name) => CHECKS[name]);
  const verdicts = checks.map((check) => verdictOf(check, change, unchecked('The step was stopped first.')));
  const end = performance.now() / 1000 + change.timeBudget;
  for (const [at, check] of checks.entries()) {
    yield verdicts;
    reporter.step(check.title);
    const share = check.weight / sumBy(checks.slice(at), ({ weight }) => weight);
    const seconds = Math.max(1, share * (end - performance.now() / 1000));
    const signal = AbortSignal.timeout(Math.min(Math.ceil((seconds + GRACE_SECONDS) * 1000), LONGEST_TIMER_MS));
    const result = await check
      .run({ folder, reporter, signal }, change, seconds)
      .catch((error: unknown) => unchecked(signal.aborted ? OUT_OF_TIME : causeOf(error)));
    verdicts[at] = verdictOf(check, change, result);
  }
  yield verdicts;
}

function unchecked(cause: string): CheckResult {
  return { headline: 'Not checked.', fallsShort: false, remarks: [], gaps: [cause], outputs: {} };
}

function verdictOf(check: Check, change: Change, result: CheckResult): Verdict {
  const isEnforced = check.isEnforced(change);
  const mustLook = isEnforced || change.failOn.includes('incomplete');
  return { ...result, check, fails: (isEnforced && result.fallsShort) || (mustLook && result.gaps.length > 0) };
}
