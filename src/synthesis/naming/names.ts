import { lastCall, resultOf } from '../model/cases.ts';
import { slotAt } from '../model/shapes.ts';
import type { PlannedTest, Subject } from '../model/subject.ts';
import { type Call, keyOf, partsOf } from '../model/values.ts';
import type { Aim } from '../search/aim.ts';
import type { Trial } from '../search/trial.ts';
import { literalOf } from './describe.ts';
import { editBetween } from './edits.ts';
import { outcomesOf } from './outcomes.ts';
import { argumentsOf, circumstanceOf, inputsOf, joined, sceneOf, whenOf } from './scenarios.ts';

/** A name may be long where a shorter one would say little. */
const LENGTHS = { short: 76, long: 100, identifier: 72 };
const VAGUE = /\b(text|an object|a value|an error|a URL)( for |$)|^returns an object when |^returns (.+) for \3$/;

/** Names one target's tests: the outcome, then the condition that sets each apart, or else its input. */
export function nameTests(trials: Trial[], aim: Aim, subject: Subject, taken: Set<string>): PlannedTest[] {
  return trials.map((trial) => {
    const { calls, setting, outcome } = trial;
    const own = calls.findLast(({ callee }) => aim.holds(subject.signatureOf(callee).line ?? 0));
    const focus = own ?? lastCall(calls);
    // A function that was returned has no name, so its tests go with those of what returned it.
    const { callee, on } = focus.callee.kind === 'invoke' ? (calls[0] as Call) : focus;
    const group = subject.nameOf(callee, outcome.steps[on ?? -1]?.type);
    const others = trials.filter((other) => other !== trial);
    // A condition speaks of the target's own parameters, which mean nothing to the test of a caller.
    const when = circumstanceOf(trial, subject) || (own ? whenOf(trial, others, own, aim, subject) : '');
    const outcomes = outcomesOf(trial, others, subject).map((text) => attributed(text, focus, lastCall(calls)));
    const options = namesFor(trial, outcomes, focus, when, subject).toSorted(
      (one, other) => rankOf(one) - rankOf(other),
    );
    const { identifier } = subject.naming;
    const name = identifier
      ? identifier(claim(withGroup(group, [options, outcomes], identifier), identifier, taken))
      : claim(options, (option) => `${group} ${option}`, taken);
    return {
      target: aim.target.target,
      group,
      name,
      setting,
      calls,
      outcome,
      pins: !trial.documented && !trial.guards,
      guards: trial.guards,
    };
  });
}

const rankOf = (name: string): number =>
  name.length > LENGTHS.long ? name.length : (VAGUE.test(name) ? 2 : 0) + (name.length > LENGTHS.short ? 1 : 0);

/** Takes the first option that is free as `inFull` writes it. */
function claim(options: string[], inFull: (name: string) => string, taken: Set<string>): string {
  let name = options.find((option) => !taken.has(inFull(option)));
  for (let count = 2; !name || taken.has(inFull(name)); count++) name = `${options[0]} (case ${count})`;
  taken.add(inFull(name));
  return name;
}

/** An identifier starts with its group. A long class name is cut before the next tier of names is tried. */
function withGroup(group: string, tiers: string[][], identifier: (words: string) => string): string[] {
  const heads = [group, group.replace(/^(?:[A-Z][a-z]+){2,}((?:[A-Z][a-z]+){2}\.)/, '$1')];
  const all = tiers.flatMap((names) => heads.flatMap((head) => names.map((name) => `${head} ${name}`)));
  const fitting = all.filter((words) => identifier(words).length <= LENGTHS.identifier);
  return fitting.length > 0 ? fitting : all.slice(-1);
}

/** Every name that is true of the trial, the most telling first. */
function namesFor(trial: Trial, outcomes: string[], focus: Call, when: string, subject: Subject): string[] {
  const { calls, outcome } = trial;
  const [full = '', brief = full] = [outcomes[0], outcomes.at(-1)];
  const before = calls.slice(0, calls.indexOf(focus));
  const scene = sceneOf(before, subject);
  const [named = '', plain = '', sort = ''] = inputsOf(focus, subject).map(
    (input) => input || lackOf(calls, focus, subject),
  );
  const scenarios = [joined(named, scene), joined(plain, scene), joined(sort, scene), plain || scene, sort || scene];
  // Beside a condition an error's class says enough, and its message would say the same again.
  const conditional = when ? (outcome.thrown ? [brief] : outcomes).map((text) => `${text} ${when}`) : [];
  // An identifier has seldom room for both a message and the input, and the message says more.
  const complaint = subject.naming.identifier && outcome.thrown && full !== brief ? [full] : [];
  const isPlainCall =
    calls.length === 1 || (before.length === 1 && calls.length === 2 && outcome.observed.length === 1);
  return [
    ...(isPlainCall && !subject.naming.outcomeOf?.(outcome) ? editNames(trial, when, subject) : []),
    ...conditional,
    ...complaint,
    ...[...outcomes, ...(trial.documented ? ['gives the documented result'] : [])].flatMap((text) =>
      scenarios.map((scenario) => joined(text, scenario)),
    ),
    joined(full, plain, when),
  ];
}

/** The scenario of a test that passes nothing. */
function lackOf(calls: Call[], focus: Call, subject: Subject): string {
  if (calls.some((call) => argumentsOf(call, subject).length > 0)) return '';
  if (calls.length === 1) return 'with no arguments';
  return calls[1] === focus && calls[0]?.callee.kind === 'construct' ? 'when new' : '';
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
  const slot = slotAt(subject.signatureOf(call.callee).parameters, 0);
  if (keyOf(input) === keyOf(result)) {
    const [returns] = subject.naming.verbsOf(trial.outcome);
    if (when) return [`${returns} ${slot.name.length > 1 ? slot.name : 'its input'} unchanged ${when}`];
    const alone = argumentsOf(call, subject).length === 1 && literalOf(input, subject);
    return alone
      ? [`${returns} ${alone} unchanged`]
      : inputs('for').map((text) => `${returns} its input unchanged ${text}`);
  }
  const edit = slot.keyword && slot.optional ? undefined : editBetween(input, result, subject);
  return edit ? [...(when ? [when] : []), ...inputs(edit.link)].map((scenario) => `${edit.verb} ${scenario}`) : [];
}
