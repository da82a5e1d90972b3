import { groupBy } from '../../system/collections.ts';
import type { Suspicion } from '../../generators/generator.ts';
import { caseOf, lastCall, resultOf } from '../model/cases.ts';
import type { Example } from '../model/subject.ts';
import { type Field, keyOf, OPAQUE, UNDEFINED, type Value } from '../model/values.ts';
import type { Aim } from '../search/aim.ts';
import type { Archive } from '../search/archive.ts';
import type { Trial } from '../search/trial.ts';
import { breaksContract } from './edge-crash.ts';

export interface DocCheck {
  /** The examples that hold, as tests. */
  documented: Trial[];
  contradicted: (Omit<Suspicion, 'target'> & { trial: Trial })[];
}

export async function checkDocs(archive: Archive): Promise<DocCheck> {
  const { subject } = archive;
  const check: DocCheck = { documented: [], contradicted: [] };
  const stated = subject.examples.filter(({ expected }) => expected);
  const distinct = groupBy(stated, ({ calls, expected }) => keyOf([calls, expected]));
  for (const [example] of distinct.values()) {
    const { calls, expected, file, line } = example as Required<Example>;
    const [trial] = await archive.run([caseOf(calls)]);
    if (!trial) continue;
    const result = resultOf(trial.outcome);
    if (result && readsAs(expected, result)) {
      if (trial.grade !== 'unusable') check.documented.push({ ...trial, documented: true });
      continue;
    }
    const actual = result ? subject.show(result) : failureOf(trial, calls.length);
    if (actual)
      check.contradicted.push({
        trial,
        file,
        line,
        test: subject.showCalls(calls),
        expected: subject.show(expected),
        actual,
      });
  }
  return check;
}

/**
 * A crash in an example of several steps more likely means that a step of it was not understood, and an error from
 * elsewhere that the example takes a set-up for granted.
 */
function failureOf({ outcome: { ending, thrown } }: Trial, steps: number): string | undefined {
  return thrown?.isOwn && (ending === 'threw' || steps === 1) ? `${thrown.name}: ${thrown.message}` : undefined;
}

/** Docs round their numbers, leave out fields, and show an object by what it prints. */
function readsAs(written: Value, actual: Value): boolean {
  switch (actual.kind) {
    case 'opaque':
      return true;
    case 'string':
      return isPrintedAs(written, actual.value);
    case 'number':
      return written.kind === 'number' && isRoundedTo(written.text, actual.text);
    case 'list':
      return written.kind === 'list' && itemsReadAs(written.items, actual);
    case 'record':
      return written.kind === 'record' ? fieldsReadAs(written.fields, actual) : actual.of !== undefined;
    default:
      return keyOf(written) === keyOf(actual);
  }
}

function itemsReadAs(written: Value[], { items, length = items.length }: Value & { kind: 'list' }): boolean {
  return written.length === length && items.every((item, at) => readsAs(written[at] as Value, item));
}

function fieldsReadAs(written: Field[], { fields, partial }: Value & { kind: 'record' }): boolean {
  const known = new Map(fields);
  return written.every(([name, field]) => readsAs(field, known.get(name) ?? (partial ? OPAQUE : UNDEFINED)));
}

function isRoundedTo(written: string, actual: string): boolean {
  const places = /\.(\d+)$/.exec(written)?.[1]?.length;
  return written === actual || Math.abs(Number(written) - Number(actual)) < Math.max(places ? 10 ** -places : 0, 1e-9);
}

function isPrintedAs(written: Value, text: string): boolean {
  if (written.kind === 'string') return written.value === text;
  if (written.kind === 'number') return Number(written.text) === Number(text);
  return written.kind === 'boolean'
    ? String(written.value) === text
    : written.kind === 'list' || written.kind === 'record';
}

/** The first contradicted example that ends in the target, and its first crash on input that it means to take. */
export async function suspicionsOf(aim: Aim, docs: DocCheck, archive: Archive): Promise<Suspicion[]> {
  const { subject } = archive;
  const { target, file } = aim.target;
  const endsInIt = ({ calls }: Trial): boolean => aim.holds(subject.signatureOf(lastCall(calls).callee).line ?? 0);
  const examples = docs.contradicted
    .flatMap(({ trial, ...example }) => (endsInIt(trial) ? [{ target, ...example }] : []))
    .slice(0, 1);
  for (const [line, trial] of archive.crashes) {
    if (!aim.holds(line) || !endsInIt(trial) || !(await breaksContract(trial, line, archive))) continue;
    const { thrown } = trial.outcome;
    const [expected, actual] = ['a result or an error of its own', `${thrown?.name}: ${thrown?.message}`];
    return [...examples, { target, file, line, test: subject.showCalls(trial.calls), expected, actual }];
  }
  return examples;
}
