// V8 optimises hot functions on threads of its own, which take a quarter of a cold index's processor time from the
// parsers. Most of that code has too little left to do to repay it.
import { setFlagsFromString } from 'node:v8';

/** Later versions have a cheaper middle tier, and no such flag. */
const HAS_BUDGET = process.versions.v8.startsWith('11.3.');
const USUAL_BUDGET = 66 * 1024;

/** Makes V8 wait longer before it optimises, and gives the way back. Bytecode is kept only under the usual flags. */
export function delayOptimising(): () => void {
  const setBudget = (budget: number): void => void (HAS_BUDGET && setFlagsFromString(`--interrupt-budget=${budget}`));
  setBudget(USUAL_BUDGET * 24);
  return () => setBudget(USUAL_BUDGET);
}
