import { lastCall, resultOf } from '../model/cases.ts';
import { slotAt } from '../model/shapes.ts';
import type { PlannedTest, Subject } from '../model/subject.ts';
import { type Call, keyOf, partsOf } from '../model/values.ts';
import type { Aim } from '../search/aim.ts';
import type { Trial } from '../search/trial.ts';
import { literalOf } from './describe.ts';
import { editBetween } from './edits.ts';
import { outcomesOf } from './outcomes.ts';
import { conditionOf, inputsOf, joined, sceneOf } from './scenarios.ts';

/** A name may be long where a shorter one would say little. */
const LENGTHS = { short: 76, long: 100 };
const VAGUE = /\b(text|an object|a value|an error|a URL)( for |$)|^returns (.+) for \3$/;

/** Names one target's tests: the outcome, then the condition that sets each apart, or else its input. */
export function nameTests(trials: Trial[], aim: Aim, subject: Subject, taken: Set<string>): PlannedTest[] {
  return trials.map((trial) => {
    const { calls, outcome } = trial;
    const own = calls.findLast(({ callee }) => aim.holds(subject.signatureOf(callee).line ?? 0));
    const focus = own ?? lastCall(calls);
    // A function that was returned has no name, so its tests go with those of what returned it.
    const { callee, on } = focus.callee.kind === 'invoke' ? (calls[0] as Call) : focus;
    const group = subject.nameOf(callee, outcome.steps[on ?? -1]?.type);
    const others = trials.filter((other) => other !== trial);
    // A condition speaks of the target's own parameters, which mean nothing to the test of a caller.
    const condition = own && conditionOf(trial, others, aim, subject);
    const options = namesFor(trial, others, focus, condition ? `when ${condition}` : '', subject);
    const name = firstFree(options, (option) => !taken.has(`${group} ${option}`));
    taken.add(`${group} ${name}`);
    return { group, name, condition, calls, outcome, pins: !trial.documented };
  });
}

function firstFree(options: string[], isFree: (name: string) => boolean): string {
  const rankOf = (name: string): number =>
    name.length > LENGTHS.long ? name.length : (VAGUE.test(name) ? 2 : 0) + (name.length > LENGTHS.short ? 1 : 0);
  const ranked = options.toSorted((one, other) => rankOf(one) - rankOf(other));
  let name = ranked.find(isFree);
  for (let count = 2; !name || !isFree(name); count++) name = `${ranked[0]} (case ${count})`;
  return name;
}

/** Every name that is true of the trial, the most telling first. */
function namesFor(trial: Trial, others: Trial[], focus: Call, when: string, subject: Subject): string[] {
  const { calls, outcome } = trial;
  const outcomes = outcomesOf(trial, others, subject).map((text) => attributed(text, focus, lastCall(calls)));
  const [full = '', brief = full] = [outcomes[0], outcomes.at(-1)];
  const scene = sceneOf(calls.slice(0, calls.indexOf(focus)), subject);
  const inputs = inputsOf(focus, subject).map((input) => input || (calls.length === 1 ? 'with no arguments' : ''));
  const [named = '', plain = '', sort = ''] = inputs;
  const scenarios = [joined(named, scene), joined(plain, scene), joined(sort, scene), plain || scene, sort || scene];
  // Beside a condition an error's class says enough, and its message would say the same again.
  const conditional = when ? (outcome.thrown ? [brief] : outcomes).map((text) => `${text} ${when}`) : [];
  const edits = calls.length === 1 ? editNames(trial, when, subject) : [];
  return [
    ...edits,
    ...conditional,
    ...[...outcomes, ...(trial.documented ? ['gives the documented result'] : [])].flatMap((text) =>
      scenarios.map((scenario) => joined(text, scenario)),
    ),
    joined(full, plain, when),
  ];
}

/** Where the last call only shows what an earlier one did, the name says so. */
function attributed(outcome: string, focus: Call, last: Call): string {
  if (last.callee.kind === 'invoke') return `gives a function that ${outcome}`;
  return focus === last ? outcome : `makes ${last.callee.path.at(-1) ?? 'its result'} ${outcome.replace(/s\b/, '')}`;
}

/** Names that say what became of the first argument: `appends '/' to '/docs'`. */
function editNames(trial: Trial, when: string, subject: Subject): string[] {
  const call = lastCall(trial.calls);
  const [input] = call.args;
  const result = resultOf(trial.outcome);
  if (!input || !result || (input.kind === 'string' ? input.value === '' : partsOf(input).length === 0)) return [];
  const inputs = (link: string): string[] => inputsOf(call, subject, link);
  if (keyOf(input) === keyOf(result)) {
    const { name } = slotAt(subject.signatureOf(call.callee).parameters, 0);
    if (when) return [`returns ${name.length > 1 ? name : 'its input'} unchanged ${when}`];
    const alone = call.args.length === 1 && literalOf(input, subject);
    return alone ? [`returns ${alone} unchanged`] : inputs('for').map((text) => `changes nothing ${text}`);
  }
  const edit = editBetween(input, result, subject);
  return edit ? [...(when ? [when] : []), ...inputs(edit.link)].map((scenario) => `${edit.verb} ${scenario}`) : [];
}
