// V8 optimises hot functions on threads of its own, which take a quarter of a cold index's processor time from the
// parsers. Most of that code has too little left to do to repay it.
import { setFlagsFromString } from 'node:v8';

/** Later versions have a cheaper middle tier, and not all of these flags. */
const HAS_FLAGS = process.versions.v8.startsWith('11.3.');
const USUAL_BUDGET = 66 * 1024;
const COSTLY_PASSES = ['turbo-inlining', 'turbo-loop-peeling', 'turbo-escape', 'turbo-load-elimination'];

/** Makes V8 optimise later and less, and gives the way back. Bytecode is kept only under the usual flags. */
export function delayOptimising(): () => void {
  setOptimiser(USUAL_BUDGET * 6, '--no-');
  return () => setOptimiser(USUAL_BUDGET, '--');
}

function setOptimiser(budget: number, prefix: string): void {
  if (!HAS_FLAGS) return;
  setFlagsFromString([`--interrupt-budget=${budget}`, ...COSTLY_PASSES.map((pass) => prefix + pass)].join(' '));
}
