// The first half of a test's name: what the last call does.
import { lastCall, type Observation, resultOf, type Thrown } from '../model/cases.ts';
import { slotAt } from '../model/shapes.ts';
import type { Subject } from '../model/subject.ts';
import { type Field, keyOf, leavesOf } from '../model/values.ts';
import { withArticle } from './phrases.ts';
import { isBlank } from '../search/reading-cost.ts';
import type { Trial } from '../search/trial.ts';
import { describe, fieldsOf, literalOf, sortOf } from './describe.ts';

const MAX_GIST = 52;

/** The fullest wording first. `others` are the target's other tests, from which this one should stand out. */
export function outcomesOf(trial: Trial, others: Trial[], subject: Subject): string[] {
  const { thrown, observed, steps } = trial.outcome;
  const { awaited, type } = steps.at(-1) ?? {};
  if (thrown) return errorsOf(thrown).map((error) => `${awaited ? 'rejects with' : 'throws'} ${error}`);
  const first = observed.find(({ value }) => value.kind !== 'opaque');
  if (!first) return ['returns'];
  if (first.subject !== 'result' || lastCall(trial.calls).callee.kind === 'construct')
    return effectsOf(first, trial, others, subject);
  const { value } = first;
  const verb = awaited ? 'resolves to' : 'returns';
  if (value.kind !== 'record') return [describe(value, subject), sortOf(value, subject)].map((it) => `${verb} ${it}`);
  const noun = withArticle(type !== undefined && /^\w+$/.test(type) ? type : 'object');
  const fields = tellingFields(value.fields, others);
  const [all, one] = [fields, fields.slice(0, 1)].map((some) =>
    some.length > 0 ? `${noun} with ${fieldsOf(some, subject)}` : noun,
  );
  return [literalOf(value, subject) ?? all, one, noun].map((it) => `${verb} ${it}`);
}

/** The first clause of its message, then its class. */
function errorsOf({ name, message }: Thrown): string[] {
  const gist = message.split(/[.,;]?\s*\n|[.,;](?:\s|$)|\s\(|:\s["'\d]/)[0] as string;
  const type = /^(Error|Exception|)$/.test(name) ? 'an error' : name;
  return gist && gist.length <= MAX_GIST && !/['"\\]/.test(gist) ? [`'${gist}'`, type] : [type];
}

function effectsOf(
  { subject: changed, value, call }: Observation,
  { calls }: Trial,
  others: Trial[],
  subject: Subject,
): string[] {
  const ways = [describe(value, subject), sortOf(value, subject)];
  if (changed === 'output') return ways.map((text) => `prints ${text}`);
  if (typeof changed === 'number') {
    const { callee, args } = calls[call ?? -1] ?? lastCall(calls);
    const { name } = slotAt(subject.signatureOf(callee).parameters, changed);
    const verb =
      args[changed]?.kind === 'recorder' ? `calls ${name || 'back'} with` : `changes ${name || 'its input'} to`;
    return ways.map((text) => `${verb} ${text}`);
  }
  if (value.kind !== 'record')
    return ways.map((text) =>
      (changed === 'result' ? `holds ${text}` : `leaves it holding ${text}`).replace('holding an empty list', 'empty'),
    );
  const fields = changed === 'result' ? tellingFields(value.fields, others) : value.fields;
  return [fields, fields.slice(0, 1)].map((some) => `sets ${fieldsOf(some, subject, ' to ') || 'its state'}`);
}

/** Those that hold something, and that no other test's result has too, if there are any. */
function tellingFields(all: Field[], others: Trial[]): Field[] {
  const results = others.map(({ outcome }) => resultOf(outcome));
  const shared = new Set(results.flatMap((result) => (result?.kind === 'record' ? result.fields.map(keyOf) : [])));
  const fields = all.filter(([, field]) => field.kind !== 'opaque');
  const filled = fields.filter(([, field]) => field.kind === 'number' || !leavesOf(field).every(isBlank));
  const own = filled.filter((field) => !shared.has(keyOf(field)));
  return [own, filled].find((some) => some.length > 0) ?? fields;
}
