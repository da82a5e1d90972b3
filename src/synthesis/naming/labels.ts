import type { TestLabel } from '../../generators/generator.ts';
import { groupBy } from '../../system/collections.ts';
import type { PlannedTest, Subject } from '../model/subject.ts';

/** `names` are those that the tests are declared with. The rows of a table share one, and so one label. */
export function labelsOf(tests: PlannedTest[], names: string[], subject: Subject): TestLabel[] {
  const declared = tests.map((test, at) => ({ test, name: names[at] as string }));
  const groups = groupBy(declared, ({ test, name }) => `${test.target} ${test.group} ${name}`);
  return [...groups.values()].map((rows) => {
    const [{ test, name }] = rows as [(typeof rows)[number]];
    const pins = rows.map((row) => pinsOf(row.test, subject)).join('; ');
    return { name, target: test.target, ...(test.pins && { pins }), ...(test.guards && { leads: [test.guards] }) };
  });
}

function pinsOf({ calls, outcome: { thrown, observed } }: PlannedTest, subject: Subject): string {
  const result = thrown
    ? `throws ${thrown.name || 'an error'}`
    : `gives ${observed.map(({ value }) => subject.show(value)).join(', ')}`;
  return `${subject.showCalls(calls)} ${result}`;
}
