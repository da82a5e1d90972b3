// A Python test's name is an identifier, so it says in words what a title would say with literals.
import { lastCall } from '../../model/cases.ts';
import type { PlannedTest } from '../../model/subject.ts';
import { type Call, type Value, partsOf } from '../../model/values.ts';
import type { Catalogue } from '../catalogue.ts';
import type { PythonOutcome } from '../messages.ts';
import { isView, passing, unqualified } from './source.ts';

const MAX_NAME = 72;
const SHORT_TEXT = /^(?=.{2,16}$)[A-Za-z\d]+( [A-Za-z\d]+)?$/;
const SPECIAL_WORDS: Record<string, string> = {
  __init__: '',
  __call__: 'call',
  __enter__: 'with',
  __iter__: 'iteration',
};

export function snakeCase(text: string): string {
  return text
    .replace(/([a-z\d])([A-Z])|([A-Z])(?=[A-Z][a-z])/g, '$1$3_$2')
    .replace(/(^|\s)-(?=\d)/g, ' minus ')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '_')
    .replace(/^_|_$/g, '');
}

/** The first of the test's possible names that is free: `test_discount_returns_80_when_tier_is_gold`. */
export function nameOf(test: PlannedTest, catalogue: Catalogue, taken: Set<string>): string {
  const { group, calls, outcome } = test;
  const member = group.split('.').at(-1);
  const focus = calls.findLast(({ callee }) => callee.path.at(-1) === member) ?? lastCall(calls);
  const head = snakeCase(group.replace(/__\w+__/, (special) => SPECIAL_WORDS[special] ?? special));
  const result =
    focus === lastCall(calls)
      ? resultOf(test, outcome)
      : `then ${lastCall(calls).callee.path.at(-1) ?? 'a call'} ${resultOf(test, outcome)}`;
  const condition = / (when .*?)( \(case \d+\))?$/.exec(test.name)?.[1] ?? '';
  // A mark has no word, and would leave the condition hanging.
  const when = /(['"])[^a-z\d]*\1/i.test(condition) ? '' : condition;
  const input = inputOf(focus, catalogue);
  const steps = new Set(calls.slice(1, calls.indexOf(focus)).map(({ callee }) => callee.path.at(-1) ?? 'a call'));
  const scene =
    steps.size > 0
      ? `after ${[...steps].join(' and ')}`
      : focus === calls[0]
        ? ''
        : inputOf(calls[0] as Call, catalogue).replace(/^(for|with)/, 'given');
  const complaint = gistOf(outcome.thrown?.message ?? '');
  const source = test.pins ? '' : 'as documented';
  const options = [
    when,
    complaint,
    source && `${input.startsWith('with') ? input : ''} ${source}`,
    input,
    scene,
    `${input} ${scene}`,
    `${when} ${input}`,
  ]
    .filter((scenario) => scenario.trim())
    .concat('')
    .map((scenario) => snakeCase(`test ${head} ${result} ${scenario}`));
  const fitting = options.filter((option) => option.length <= MAX_NAME);
  const first = fitting[0] ?? (options.at(-1) as string).slice(0, MAX_NAME).replace(/_[^_]*$/, '');
  let name = fitting.find((option) => !taken.has(option)) ?? first;
  for (let count = 2; taken.has(name); count++) name = `${first}_case_${count}`;
  taken.add(name);
  return name;
}

/** The first words of a message, up to any value that it quotes. */
function gistOf(message: string): string {
  const words = /^[A-Za-z"'][A-Za-z"'_ -]*/.exec(message)?.[0].trim().split(' ').slice(0, 5) ?? [];
  return words.join(' ').replace(/( (a|an|the|to|of|in|or|and|be|is|not|for|got|with))+$/, '');
}

function resultOf({ calls }: PlannedTest, { thrown, observed: [first], warning }: PythonOutcome): string {
  if (thrown) return `raises ${thrown.name}`;
  if (warning) return 'warns';
  if (!first || first.unchanged) return 'changes nothing';
  const { subject, value } = first;
  const last = lastCall(calls);
  if (subject === 'output') return `prints ${described(value)}`;
  if (typeof subject === 'number')
    return last.args[subject]?.kind === 'recorder' ? 'calls back' : 'changes its argument';
  if (subject === 'result' && last.callee.kind !== 'construct') return `returns ${described(value)}`;
  const [name = '', field = value] = value.kind === 'record' ? (value.fields[0] ?? []) : [];
  if (!isView(name)) return `sets ${name || 'its state'}`;
  return `${subject === 'result' ? 'holds' : 'leaves'} ${described(field)}`;
}

function described(value: Value): string {
  switch (value.kind) {
    case 'number':
      return /^-?\d{1,6}(\.0)?$/.test(value.text)
        ? ` ${Number(value.text)}`
        : /^-?\d+\./.test(value.text)
          ? 'a fraction'
          : 'a number';
    case 'string':
      return value.value === '' ? 'empty text' : SHORT_TEXT.test(value.value) ? value.value : 'text';
    case 'boolean':
      return String(value.value);
    case 'list':
    case 'record': {
      if (value.kind === 'record' && value.of) return value.of;
      const count = (value.kind === 'list' && value.length) || partsOf(value).length;
      return count === 0 ? 'no items' : count === 1 ? 'one item' : `${count} items`;
    }
    case 'code':
      return value.of === 'singleton' ? unqualified(value.text).replace(/.*\./, '') : value.of;
    case 'made':
      return value.type;
    default:
      return value.kind === 'recorder' ? 'a callback' : 'none';
  }
}

/** The options that are given say most. Without any, the first argument does. */
function inputOf(call: Call, catalogue: Catalogue): string {
  const passed = passing(call, catalogue);
  const options = passed.filter(({ slot }) => slot.keyword && slot.optional).slice(0, 2);
  if (options.length > 0) {
    const words = options.map(({ slot, value }) =>
      /^(boolean|number)$/.test(value.kind) && described(value) !== 'true'
        ? `${slot.name} ${described(value)}`
        : slot.name,
    );
    return `with ${words.join(' and ')}`;
  }
  const [first] = passed;
  if (!first) return '';
  const word = described(first.value);
  return `for ${first.value.kind === 'number' && first.slot.name.length > 1 && !word.startsWith('a') ? first.slot.name : ''} ${word}`;
}
