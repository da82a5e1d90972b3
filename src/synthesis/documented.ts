// For code that is not written yet there is no behaviour to record. Its doc examples are all that can be expected.
import type { CallResult } from '../generators/generator.ts';
import type { Task } from './generate.ts';
import { caseOf, lastCall } from './model/cases.ts';
import type { PlannedTest } from './model/subject.ts';

export async function writeFromDocs({
  subject,
  targets,
  brief,
}: Task): Promise<Required<Pick<CallResult, 'tests' | 'declined'>>> {
  const planned: PlannedTest[] = [];
  for (const { target, symbol } of targets) {
    const own = new Map<string, PlannedTest>();
    for (const { calls, expected } of subject.examples.filter(({ from }) => from === 'doc')) {
      // The run tells what each call is made on, and whether it must be awaited.
      const [ran] = expected ? await subject.run([caseOf(calls)]) : [];
      const { callee, on } = lastCall(calls);
      const group = subject.nameOf(callee, on === undefined ? undefined : ran?.steps[on]?.type);
      if (!ran || !expected || group !== symbol || ran.steps.length < calls.length) continue;
      const name = `gives ${subject.show(expected)} for ${subject.showCalls(calls)}`;
      const observed = [{ subject: 'result' as const, value: expected }];
      own.set(name, {
        target,
        group,
        name,
        ...caseOf(calls),
        outcome: { ...ran, ending: 'returned', thrown: undefined, observed },
        pins: false,
      });
    }
    planned.push(...[...own.values()].slice(0, brief.max_tests));
  }
  const names = planned.length > 0 ? await subject.write(planned) : [];
  return {
    tests: planned.map(({ target }, at) => ({ name: names[at] as string, target })),
    declined: targets
      .filter(({ target }) => !planned.some((test) => test.target === target))
      .map(({ target }) => ({ target, reason: 'it is not written yet, and its docs give no example with a result' })),
  };
}
