// Tests that cost nothing to write, for a function that nobody asked for, are not worth a long wait for the suite.
import type { Generator } from '../../generators/generator.ts';
import { type Target, linesOf } from '../../targets/target.ts';

const SHORT_PATIENCE_MS = 30_000;
/** So many lines that never run give a generator enough to do. */
const PLAIN_GAP = 3;

/** How long the existing tests may run for one target. Undefined leaves it to the proof. */
export function patienceWith({ local }: Pick<Generator, 'local'>, named: boolean): number | undefined {
  return local && !named ? SHORT_PATIENCE_MS : undefined;
}

/** Why no test of the target could be shown to add something in that time. */
export function beyondPatience(
  target: Pick<Target, 'gaps'>,
  suiteMs: number,
  patienceMs = Infinity,
): string | undefined {
  if (linesOf(target, 'line').length + linesOf(target, 'fix').length > 0 || suiteMs <= patienceMs) return undefined;
  return 'The suite runs all its lines, and is too slow to run against its mutants. Name the function to wait for that.';
}

/** Whether to run the suite against a named function's mutants and past fixes before any test is written. */
export function isWorthALook(neverRunLines: number, suiteMs: number): boolean {
  return suiteMs <= SHORT_PATIENCE_MS || neverRunLines < PLAIN_GAP;
}

/** Whether tests of a target were refused because the suite is too slow to ask. */
export function wasCutShort(tests: { reason?: string | undefined }[], suiteMs: number, patienceMs = Infinity): boolean {
  return suiteMs > patienceMs && tests.some(({ reason }) => reason === 'suite_not_asked');
}
