import { lastCall } from '../../../model/cases.ts';
import type { PlannedTest } from '../../../model/subject.ts';
import type { Call } from '../../../model/values.ts';
import type { Catalogue } from '../catalogue.ts';
import { passing } from '../writing/source.ts';
import { complaintsOf, outcomesOf } from './outcomes.ts';
import { scenariosOf } from './scenarios.ts';
import { snakeCase } from './words.ts';

const MAX_NAME = 72;
const SPECIAL_WORDS: Record<string, string> = {
  __contains__: 'membership',
  __delitem__: 'deletion',
  __enter__: 'with block',
  __eq__: 'equality',
  __ge__: 'at least',
  __getitem__: 'lookup',
  __gt__: 'greater than',
  __init__: '',
  __iter__: 'iteration',
  __le__: 'at most',
  __len__: 'length',
  __lt__: 'less than',
  __missing__: 'lookup',
  __ne__: 'inequality',
  __setitem__: 'assignment',
};

/** The first of the test's possible names that is free: `test_discount_returns_80_when_tier_is_gold`. */
export function nameOf(test: PlannedTest, catalogue: Catalogue, taken: Set<string>): string {
  const options = wordingsOf(test, catalogue).map((wording) =>
    snakeCase(`test ${wording.replace(/__\w+?__/g, (special) => SPECIAL_WORDS[special] ?? special)}`),
  );
  const fitting = options.filter((option) => option.length <= MAX_NAME);
  const first = fitting[0] ?? (options.at(-1) as string).slice(0, MAX_NAME).replace(/_[^_]*$/, '');
  let name = fitting.find((option) => !taken.has(option)) ?? first;
  for (let count = 2; taken.has(name); count++) name = `${first}_case_${count}`;
  taken.add(name);
  return name;
}

/** The most telling first. A long class name is cut before the scenario is given up. */
function wordingsOf(test: PlannedTest, catalogue: Catalogue): string[] {
  const { group, condition, calls, outcome, pins } = test;
  const member = group.split('.').at(-1);
  const focus = calls.findLast(({ callee }) => callee.path.at(-1) === member) ?? lastCall(calls);
  const scenarios = scenariosOf(focus, calls.slice(0, calls.indexOf(focus)), condition, catalogue);
  const own = (text: string): string => attributed(text, focus, lastCall(calls));
  const outcomes = outcomesOf(calls, outcome, passing(lastCall(calls), catalogue)).map(own);
  const told = outcomes.flatMap((text) => scenarios.map((scenario) => `${text} ${scenario}`));
  // Only a condition that names the cause of an error does better than its message.
  const namesCause = /^when (?!.* is (not None|set|given)$)/.test(scenarios[0] ?? '');
  if (outcome.thrown) told.splice(namesCause ? 1 : 0, 0, ...complaintsOf(outcome.thrown).map(own));
  const bare = outcomes.flatMap((text) => (pins ? [text] : [`${text} as documented`, text]));
  const heads = [group, group.replace(/^(?:[A-Z][a-z]+){2,}((?:[A-Z][a-z]+){2}\.)/, '$1')];
  return [told, bare].flatMap((tails) => heads.flatMap((head) => tails.map((tail) => `${head} ${tail}`)));
}

/** Where the last call only shows what an earlier one did, the name says so. */
function attributed(outcome: string, focus: Call, last: Call): string {
  if (focus === last) return outcome;
  return last.callee.kind === 'invoke'
    ? `gives a function that ${outcome}`
    : `then ${last.callee.path.at(-1)} ${outcome}`;
}
