import { branchesTaken, lastCall } from './model/cases.ts';
import { isWhole, placesOf } from './model/expectations.ts';
import { slotAt } from './model/shapes.ts';
import type { PlannedTest, Subject } from './model/subject.ts';
import { type Call, type Value, partsOf } from './model/values.ts';
import { isBlank } from './search/reading-cost.ts';
import type { Aim } from './search/aim.ts';
import type { Trial } from './search/trial.ts';

const MAX_VALUE = 36;
const MAX_TEXT = 48;
const MAX_SCENARIO = 72;

/** Names one target's tests: the outcome, then the condition that sets each apart, or else its input. */
export function nameTests(trials: Trial[], aim: Aim, subject: Subject, taken: Set<string>): PlannedTest[] {
  return trials.map((trial) => {
    const { calls, outcome } = trial;
    const focus = calls.findLast(({ callee }) => aim.holds(subject.signatureOf(callee).line ?? 0)) ?? lastCall(calls);
    const nameOf = ({ callee, on }: Call): string => subject.nameOf(callee, outcome.steps[on ?? -1]?.type);
    const group = nameOf(focus);
    const last = lastCall(calls);
    const result =
      focus === last
        ? resultOf(trial, subject)
        : `makes ${last.callee.path.at(-1) ?? 'its result'} ${resultOf(trial, subject).replace(/s\b/, '')}`;
    const input = inputOf(trial, focus, subject);
    // A condition speaks of the target's own parameters, which mean nothing to the test of a caller.
    const isDirect = aim.holds(subject.signatureOf(focus.callee).line ?? 0);
    const [condition] = isDirect ? conditionsOf(trial, trials, aim, subject) : [];
    const when = condition ? `when ${condition}` : '';
    const names = [trial.documented ? input : when || input, input, `${input} ${when}`].map((scenario) =>
      `${result} ${scenario}`.replace(/\s+/g, ' ').trim(),
    );
    let name = names.find((option) => !taken.has(`${group} ${option}`));
    for (let count = 2; !name || taken.has(`${group} ${name}`); count++) name = `${names[0]} (case ${count})`;
    taken.add(`${group} ${name}`);
    return { group, name, calls, outcome, pins: !trial.documented };
  });
}

function resultOf({ calls, outcome }: Trial, subject: Subject): string {
  const { thrown, observed, steps } = outcome;
  const { callee } = lastCall(calls);
  const awaited = steps.at(-1)?.awaited;
  if (thrown) {
    const isTelling = thrown.name !== '' && !/^(Error|Exception)$/.test(thrown.name);
    const what = isTelling || thrown.message.length > MAX_SCENARIO ? thrown.name || 'an error' : `"${thrown.message}"`;
    return `${awaited ? 'rejects with' : 'throws'} ${what}`;
  }
  const [first] = observed;
  if (!first) return 'returns';
  const { value } = first;
  if (first.subject === 'receiver') return `sets ${fieldsOf(value, subject)}`;
  if (first.subject === 'output') return `prints ${describe(value, subject)}`;
  if (first.subject !== 'result') {
    const { name } = slotAt(subject.signatureOf(callee).parameters, first.subject);
    const isRecorded = lastCall(calls).args[first.subject]?.kind === 'recorder';
    return `${isRecorded ? `calls ${name} with` : `changes ${name} to`} ${describe(value, subject)}`;
  }
  if (callee.kind === 'construct') return `sets ${fieldsOf(value, subject)}`;
  return `${awaited ? 'resolves to' : 'returns'} ${describe(value, subject)}`;
}

function fieldsOf(value: Value, subject: Subject): string {
  const fields = value.kind === 'record' ? value.fields.filter(([, field]) => field.kind !== 'opaque') : [];
  const full = listed(fields.map(([name, field]) => `${name} to ${describe(field, subject)}`));
  return full.length <= MAX_SCENARIO ? full || 'its state' : listed(fields.slice(0, 3).map(([name]) => name));
}

const describeField = (value: Value, subject: Subject): string =>
  describe(value, subject).replace(/^an empty \w+$/, () => subject.show(value));

function describe(value: Value, subject: Subject): string {
  if (value.kind === 'number' && placesOf(value.text) !== undefined) {
    const rounded = Number(Number(Number(value.text).toFixed(9)).toPrecision(4)) + 0;
    return value.text === '-0' ? '0' : `about ${rounded}`;
  }
  if (value.kind === 'string' && value.value === '') return 'an empty string';
  if (value.kind === 'list' && value.items.length === 0) return 'an empty list';
  if (value.kind === 'code' && value.of === 'function' && value.text.length > 24) {
    return /throw|reject|raise/.test(value.text) ? 'a failing callback' : 'a callback';
  }
  const text = isWhole(value) ? subject.show(value) : undefined;
  if (text && text.length <= (value.kind === 'string' ? MAX_TEXT : MAX_VALUE)) return text;
  if (value.kind === 'list') {
    const length = value.length ?? value.items.length;
    return length === 1 ? 'one item' : `${length} items`;
  }
  if (value.kind === 'string')
    return subject.show({
      kind: 'string',
      value: [...value.value].toSpliced(16, [...value.value].length - 36, '…').join(''),
    });
  if (value.kind === 'made') return `a ${value.type}`;
  if (value.kind !== 'record') return 'a value';
  const fields = value.fields.filter(([, field]) => field.kind !== 'opaque');
  const filled = fields.filter(([, field]) => !isBlank(field) || partsOf(field).length > 0 || field.kind === 'number');
  const said = (filled.length > 0 ? filled : fields).map(([name, field]) => `${name} ${describeField(field, subject)}`);
  const count = said.findLastIndex((_, at) => listed(said.slice(0, at + 1)).length <= MAX_VALUE + 12) + 1;
  return count > 0
    ? listed(said.slice(0, count))
    : `its ${listed(fields.slice(0, 3).map(([name]) => name)) || 'own object'}`;
}

function inputOf({ calls }: Trial, focus: Call, subject: Subject): string {
  const argumentsOf = ({ callee, args }: Call): string => {
    const { parameters } = subject.signatureOf(callee);
    const shown = args.flatMap((arg, index) => {
      if (arg.kind === 'recorder') return [];
      const text = describe(arg, subject);
      const { name, rest } = slotAt(parameters, index);
      return [args.length > 1 && !rest && name.length > 1 && !/^(an?|its|new) /.test(text) ? `${name} ${text}` : text];
    });
    const bare = listed(args.filter(({ kind }) => kind !== 'recorder').map((arg) => describe(arg, subject)));
    return [listed(shown), bare].find((text) => text.length <= MAX_SCENARIO) ?? (shown[0] as string);
  };
  const own = argumentsOf(focus);
  const before = calls.slice(0, calls.indexOf(focus));
  const shown = before.slice(1).map((call) => subject.showCalls([{ ...call, on: -1 }]).replace(/^\./, ''));
  const named = [...new Set(before.slice(1).map(({ callee }) => callee.path.at(-1) ?? 'a call'))];
  const steps = listed(shown).length <= MAX_VALUE ? shown : named;
  const origin =
    before.length === 1 && (!own || before[0]?.args.length || before[0]?.callee.kind === 'constant')
      ? subject.showCalls(before)
      : '';
  const scene =
    steps.length > 0 ? `after ${listed(steps)}` : origin && origin.length <= MAX_VALUE ? `on ${origin}` : '';
  return [own && `for ${own}`, scene].filter(Boolean).join(' ') || (calls.length === 1 ? 'with no arguments' : '');
}

/** Conditions that held throughout the trial and in none of the others: a boundary first, then the latest. */
function conditionsOf(trial: Trial, all: Trial[], aim: Aim, subject: Subject): string[] {
  const takenBy = ({ outcome }: Trial): number[] => branchesTaken(outcome);
  const others = new Set(all.filter((other) => other !== trial).flatMap(takenBy));
  const taken = takenBy(trial);
  const branches = taken.flatMap((id) => {
    const branch = subject.branches[id];
    const wentBothWays = branch?.opposite !== undefined && taken.includes(branch.opposite);
    if (!branch?.phrase || !aim.holds(branch.line) || others.has(id) || wentBothWays) return [];
    return branch.telling || branch.boundary ? [branch] : [];
  });
  const boundaries = trial.outcome.thrown ? [] : branches.filter(({ boundary }) => boundary);
  const ordered = [...boundaries, ...branches.toReversed()];
  return ordered.map(({ phrase }) => phrase as string);
}

function listed(items: string[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${items.at(-1)}` : (items[0] ?? '');
}
