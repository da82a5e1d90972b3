// The second half of a test's name: the condition that it meets, or what it is given.
import { branchesTaken } from '../model/cases.ts';
import { slotAt } from '../model/shapes.ts';
import type { Subject } from '../model/subject.ts';
import type { Call } from '../model/values.ts';
import type { Aim } from '../search/aim.ts';
import type { Trial } from '../search/trial.ts';
import { describe, fieldsOf, isFailing, listed, literalOf, sortOf } from './describe.ts';
import { spokenCondition } from './identifiers.ts';
import type { PassedArgument } from './style.ts';

const MAX_SCENE = 36;
export const FALLBACK = /^(default|fallback)/;

/** A condition that held throughout the trial and in none of the others: a boundary, or else the latest. */
function conditionOf({ outcome }: Trial, others: Trial[], aim: Aim, subject: Subject): string | undefined {
  const shared = new Set(others.flatMap((other) => branchesTaken(other.outcome)));
  const taken = branchesTaken(outcome);
  const branches = taken.flatMap((id) => {
    const branch = subject.branches[id];
    const wentBothWays = branch?.opposite !== undefined && taken.includes(branch.opposite);
    if (!branch?.phrase || !aim.holds(branch.line) || shared.has(id) || wentBothWays) return [];
    return branch.telling || branch.boundary ? [branch] : [];
  });
  const boundary = outcome.thrown ? undefined : branches.find((branch) => branch.boundary);
  return (boundary ?? branches.at(-1))?.phrase;
}

/** `when price is below 0`. Empty where no condition would help a reader of the test. */
export function whenOf(trial: Trial, others: Trial[], focus: Call, aim: Aim, subject: Subject): string {
  const phrase = conditionOf(trial, others, aim, subject);
  const condition = phrase && subject.naming.identifier ? spokenCondition(phrase) : phrase;
  const [, name, absence] = /^(\w+)( is (?:None|not given)$)?/.exec(condition ?? '') ?? [];
  // That something is there is seldom the cause of an error. An identifier has better use for its room.
  const presence = subject.naming.identifier ? / is (not None|given|set)$/ : / is given$/;
  const isBeside = trial.outcome.thrown && presence.test(phrase ?? '');
  if (!condition || isBeside) return '';
  const slot = subject.signatureOf(focus.callee).parameters.find((one) => one.keyword && one.name === name);
  if (!slot || argumentsOf(focus, subject).some((given) => given.slot === slot)) return `when ${condition}`;
  // What the code made of a parameter that the test leaves out would only puzzle.
  return absence ? `without ${name}` : '';
}

/** What the setting holds that the outcome may turn on: `when fetch fails`, `when MODE is 'debug'`. */
export function circumstanceOf({ setting }: Trial, subject: Subject): string {
  const clauses = setting.flatMap(({ kind, name, value }) => {
    const isAbsent = value.kind === 'undefined';
    if (kind === 'variable') return `${name} is ${isAbsent ? 'not set' : (literalOf(value, subject) ?? 'set')}`;
    if (kind !== 'stub') return [];
    const fields = value.kind === 'record' ? value.fields.filter(([field]) => /status|code/.test(field)) : [];
    return isAbsent ? `${name} fails` : fields.length > 0 ? `${name} gives ${fieldsOf(fields, subject)}` : [];
  });
  return clauses.length > 0 ? `when ${listed(clauses)}` : '';
}

export function argumentsOf(call: Call, subject: Subject): PassedArgument[] {
  const { parameters } = subject.signatureOf(call.callee);
  return subject.naming.argumentsOf?.(call) ?? call.args.map((value, at) => ({ value, slot: slotAt(parameters, at) }));
}

/** A call's arguments in three wordings, each briefer than the last. `link` comes before the first of them. */
export function inputsOf(call: Call, subject: Subject, link = 'for'): string[] {
  const all = argumentsOf(call, subject).filter(({ value }) => value.kind !== 'recorder');
  // Several optional objects are data, and not options.
  const isSetting = (argument: PassedArgument): boolean =>
    settingOf(argument, subject) !== undefined &&
    (argument.value.kind === 'boolean' ||
      !all.some((other) => other !== argument && other.value.kind === 'record' && other.slot.optional));
  const settings = all
    .filter(isSetting)
    .map((argument) => settingOf(argument, subject) as string)
    .map((said, at, each) => (each[at - 1]?.startsWith('with ') ? said.replace(/^with /, '') : said));
  const data = all.filter((argument) => !isSetting(argument));
  const plain = ({ value, slot }: PassedArgument): string => describe(value, subject, slot.name);
  const named = (argument: PassedArgument, at: number): string => {
    const { value, slot } = argument;
    // In an identifier, a bare number runs into its neighbours.
    const isBare = subject.naming.identifier && !/^(val|value|number|num|other)$/.test(slot.name);
    const isUnclear = value.kind === 'number' ? data.length > 1 || isBare : at > 0;
    const needsName = isUnclear && !slot.rest && slot.name.length > 1;
    const literal = needsName && literalOf(value, subject);
    return literal ? `${slot.name} ${literal}` : plain(argument);
  };
  const failing = link === 'for' ? data.filter(({ value }) => isFailing(value)) : [];
  const brief = [...failing, ...data].slice(0, 1).map(({ value, slot }) => sortOf(value, subject, slot.name));
  return [data.map(named), data.map(plain), brief].map((parts) => {
    // An edit is made to the first argument alone.
    const [own, further] = link === 'for' ? [parts, []] : [parts.slice(0, 1), parts.slice(1)];
    return joined(linked(link, own), linked('given', further), listed(settings));
  });
}

const linked = (link: string, parts: string[]): string => (parts.length > 0 ? `${link} ${listed(parts)}` : '');

/** A flag, a keyword or an object of options: `with strict`, `with limit 5`. */
function settingOf({ value, slot }: PassedArgument, subject: Subject): string | undefined {
  if (!slot.optional || slot.name.length < 2) return undefined;
  const isFlag = (slot.keyword || slot.shape.kind === 'boolean') && !FALLBACK.test(slot.name);
  if (value.kind === 'boolean' && isFlag) return `${value.value ? 'with' : 'without'} ${slot.name}`;
  if (slot.keyword) return joined('with', slot.name, literalOf(value, subject) ?? '');
  const fields = value.kind === 'record' && fieldsOf(value.fields, subject).replace(/ true\b/g, '');
  return fields ? `with ${fields}` : undefined;
}

/** What came before the call that the test is about: `after add(3)`, `on new Range(1, 5)`. */
export function sceneOf(before: Call[], subject: Subject): string {
  const steps = before.slice(1).filter(({ callee }) => callee.path.length > 0);
  const shown = listed(steps.map((call) => subject.showCalls([{ ...call, on: -1 }]).replace(/^\./, '')));
  const named = listed([...new Set(steps.map(({ callee }) => callee.path.at(-1) as string))]);
  const { identifier } = subject.naming;
  if (steps.length > 0)
    return `after ${!identifier && shown.length <= MAX_SCENE && !shown.includes('\\') ? shown : named}`;
  const [first] = before;
  if (identifier && first && first.callee.kind !== 'constant') {
    const given = inputsOf(first, subject).find(({ length }) => length <= MAX_SCENE);
    return given?.replace(/^for/, 'given') ?? '';
  }
  const origin = first && (first.args.length > 0 || first.callee.kind === 'constant') ? subject.showCalls([first]) : '';
  return origin && origin.length <= MAX_SCENE ? `on ${origin}` : '';
}

export const joined = (...parts: string[]): string => parts.filter(Boolean).join(' ');
