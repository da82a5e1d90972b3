// The first half of a test's name: what the last call does.
import { lastCall, type Observation, resultOf, type Thrown } from '../model/cases.ts';
import { fixtureOf } from '../model/setting.ts';
import { slotAt } from '../model/shapes.ts';
import type { Subject } from '../model/subject.ts';
import { type Field, keyOf, leavesOf, type Value } from '../model/values.ts';
import { isBlank } from '../search/reading-cost.ts';
import type { Trial } from '../search/trial.ts';
import { classOf, contentOf, fieldsOf, listed, literalOf, sortOf, withArticle } from './describe.ts';
import { complaintIn } from './identifiers.ts';
import { argumentsOf, FALLBACK } from './scenarios.ts';

const MAX_GIST = 52;

/** The fullest wording first. `others` are the target's other tests, from which this one should stand out. */
export function outcomesOf(trial: Trial, others: Trial[], subject: Subject): string[] {
  const { naming } = subject;
  const { thrown, observed, steps } = trial.outcome;
  const [returns, throws] = naming.verbsOf(trial.outcome);
  if (thrown) return errorsOf(thrown, throws, subject);
  const own = naming.outcomeOf?.(trial.outcome);
  const first = observed.find(({ value }) => value.kind !== 'opaque');
  if (own || !first) return [own ?? 'returns'];
  const value = naming.viewOf?.(first.value) ?? first.value;
  const call = lastCall(trial.calls);
  if (first.subject !== 'result' || call.callee.kind === 'construct')
    return effectsOf({ ...first, value }, trial, others, subject);
  const fallback = argumentsOf(call, subject).find(
    (given) => FALLBACK.test(given.slot.name) && keyOf(given.value) === keyOf(value),
  );
  const ways = resultsOf(value, steps.at(-1)?.type, others, subject);
  return [...(fallback ? [`the ${fallback.slot.name}`] : []), ...ways].map((it) => `${returns} ${it}`);
}

function resultsOf(value: Value, type: string | undefined, others: Trial[], subject: Subject): string[] {
  if (value.kind !== 'record') return [contentOf(value, subject), sortOf(value, subject)];
  const noun = withArticle(classOf(value) ?? /^\w+$/.exec(type ?? '')?.[0] ?? subject.naming.record);
  const fields = tellingFields(value.fields, others);
  const [all = '', one = ''] = [fields, fields.slice(0, 1)].map((some) => {
    const said = fieldsOf(some, subject);
    return said ? `${noun} with ${said}` : noun;
  });
  return [
    literalOf(value, subject) ?? (value.fields.length > 0 || value.partial ? all : sortOf(value, subject)),
    one,
    noun,
  ];
}

/** The first clause of its message, then its class. */
function errorsOf({ name, message }: Thrown, throws: string, { naming }: Subject): string[] {
  const byClass = `${throws} ${/^(Error|Exception|)$/.test(name) ? 'an error' : name}`;
  if (naming.identifier) {
    const complaint = complaintIn(message);
    return complaint ? [`fails with ${complaint}`, byClass] : [byClass];
  }
  const gist = message.split(/[.,;]?\s*\n|[.,;](?:\s|$)|\s\(|:\s["'\d]/)[0] as string;
  return gist && gist.length <= MAX_GIST && !/['"\\]/.test(gist) ? [`${throws} '${gist}'`, byClass] : [byClass];
}

function effectsOf(
  { subject: changed, value, call }: Observation,
  { calls, setting }: Trial,
  others: Trial[],
  subject: Subject,
): string[] {
  const ways = [contentOf(value, subject), sortOf(value, subject)];
  if (changed === 'output') return ways.map((text) => `prints ${text}`);
  if (changed === 'stub') return [`calls ${fixtureOf(setting, 'stub')?.name}`];
  if (changed === 'files' && value.kind === 'record') return [writesOf(value.fields, setting)];
  if (typeof changed === 'number')
    return effectsOnArgument(calls[call ?? -1] ?? lastCall(calls), changed, value, subject);
  if (changed === 'result' && value.kind === 'string') return ways.map((text) => `reads as ${text}`);
  if (value.kind !== 'record')
    return ways.map((text) =>
      (changed === 'result' ? `holds ${text}` : `leaves it holding ${text}`).replace('holding an empty list', 'empty'),
    );
  const fields = changed === 'result' ? tellingFields(value.fields, others) : value.fields;
  return [fields, fields.slice(0, 1)].map((some) => `sets ${fieldsOf(some, subject, ' to ') || 'its state'}`);
}

function effectsOnArgument(
  { callee, args }: Trial['calls'][number],
  index: number,
  value: Value,
  subject: Subject,
): string[] {
  const ways = [contentOf(value, subject), sortOf(value, subject)];
  const { name } = slotAt(subject.signatureOf(callee).parameters, index);
  if (args[index]?.kind !== 'recorder') return ways.map((text) => `changes ${name || 'its input'} to ${text}`);
  if (value.kind === 'list' && value.items.length === 0) return [`never calls ${name || 'back'}`];
  return ways.map((text) => `calls ${name || 'back'} with ${text}`);
}

function writesOf(files: Field[], setting: Trial['setting']): string {
  const written = files.filter((file) => !setting.some(({ name, value }) => keyOf([name, value]) === keyOf(file)));
  return written.length > 0 ? `writes ${listed(written.map(([name]) => name))}` : 'removes the file';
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
