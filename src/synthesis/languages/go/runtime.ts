import type { LanguageRuntime } from '../../harness/harness.ts';
import { lastCall } from '../../model/cases.ts';
import { EXECUTOR_TEST } from './building/glue.ts';
import type { Catalogue } from './catalogue.ts';
import type { GoOutcome } from './messages.ts';
import { plain } from './source.ts';
import { planOf } from './terms.ts';

/** Confined runs of the package's test program, in its folder. In all but the first, the time zone differs. */
export const runtimeFor = (
  { program, cwd, init }: Pick<LanguageRuntime<GoOutcome>, 'program' | 'cwd' | 'init'>,
  catalogue: Catalogue,
): LanguageRuntime<GoOutcome> => ({
  program,
  args: () => [`-test.run=^${EXECUTOR_TEST}$`],
  cwd,
  environments: ['UTC', 'Pacific/Chatham', 'Pacific/Marquesas'].map((TZ) => ({ TZ })),
  init,
  // The program holds all its code.
  built: /$^/,
  encode: (tried) => planOf(tried, catalogue) ?? null,
  hear(reply, { calls }) {
    const { types, shapes } = catalogue;
    if (reply.thrown) reply.thrown.name = plain(reply.thrown.name);
    if (reply.ending !== 'returned' && reply.ending !== 'threw') return;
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
});
