import { memoizeWeakly } from '../../../system/collections.ts';
import type { LanguageRuntime } from '../../harness/harness.ts';
import { type Case, lastCall, type Observation } from '../../model/cases.ts';
import { leavesOf } from '../../model/values.ts';
import { isWhole } from '../../oracle/expectations.ts';
import { EXECUTOR_TEST } from './building/glue.ts';
import type { Catalogue } from './catalogue.ts';
import type { GoOutcome, Plan } from './messages.ts';
import { plain, TYPES } from './source.ts';
import { planOf, termsIn } from './terms.ts';

/** Each takes three lines. */
const MAX_COMPARISONS = 6;

/** It passes a value that is no member of its enumeration, or its test would be a wall of comparisons. */
function isOdd(plan: Plan | undefined, observed: Observation[], catalogue: Catalogue): boolean {
  const terms = plan?.calls.flatMap(({ args }) => args.flatMap(termsIn)) ?? [];
  const isStray = terms.some(({ type, text }) => {
    const { constants = [] } = catalogue.types.of(type);
    return type !== TYPES.duration && constants.length > 1 && constants.every(({ value }) => value !== text);
  });
  const comparisons = observed.flatMap(({ subject, value }) =>
    subject === 'output' || isWhole(value) ? [value] : leavesOf(value),
  );
  return isStray || comparisons.length > MAX_COMPARISONS;
}

/** Confined runs of the package's test program, in its folder. In all but the first, the time zone differs. */
export const runtimeFor = (
  { program, cwd, init }: Pick<LanguageRuntime<GoOutcome>, 'program' | 'cwd' | 'init'>,
  catalogue: Catalogue,
): LanguageRuntime<GoOutcome> => {
  const planFor = memoizeWeakly((tried: Case) => planOf(tried, catalogue));
  return {
    program,
    args: () => [`-test.run=^${EXECUTOR_TEST}$`],
    cwd,
    environments: ['UTC', 'Pacific/Chatham', 'Pacific/Marquesas'].map((TZ) => ({ TZ })),
    init,
    // The program holds all its code.
    built: /$^/,
    encode: (tried) => planFor(tried) ?? null,
    hear(reply, tried) {
      const { calls } = tried;
      const { types, shapes } = catalogue;
      if (reply.thrown) reply.thrown.name = plain(reply.thrown.name);
      if (reply.ending !== 'returned' && reply.ending !== 'threw') return;
      reply.coerced ||= isOdd(planFor(tried), reply.observed, catalogue);
      reply.steps = reply.steps.map(({ isNil }, at) => {
        const { go, serves } = catalogue.of((calls[at] ?? lastCall(calls)).callee);
        const [result = 'error'] = go.signature.results;
        const isFailed = reply.thrown && at === reply.steps.length - 1;
        return isNil || serves || isFailed || result === 'error' ? {} : { type: plain(types.baseOf(result)) };
      });
      const [type = ''] = catalogue.of(lastCall(calls).callee).go.signature.results;
      const result = reply.observed.find(({ subject }) => subject === 'result');
      const text =
        result?.value.kind === 'string' ? result.value.value : result?.value.kind === 'number' && result.value.text;
      if (result && typeof text === 'string') result.value = shapes.named(text, type) ?? result.value;
    },
  };
};
