import type { Suspicion } from '../generator.ts';
import { keyOf, leavesOf, type Value } from './model/values.ts';
import type { Aim } from './search/aim.ts';
import type { Archive } from './search/archive.ts';
import type { Trial } from './search/trial.ts';

export interface DocCheck {
  /** The examples that hold, as tests. */
  documented: Trial[];
  contradicted: (Omit<Suspicion, 'target'> & { trial: Trial })[];
}

export async function checkDocs(archive: Archive): Promise<DocCheck> {
  const { subject } = archive;
  const check: DocCheck = { documented: [], contradicted: [] };
  const seen = new Set<string>();
  for (const { calls, expected, file, line } of subject.examples) {
    const isNew = expected && seen.size < seen.add(keyOf([calls, expected])).size;
    const [trial] = isNew ? await archive.run([calls]) : [];
    if (!trial || !expected) continue;
    const { ending, observed, thrown } = trial.outcome;
    const actual = observed.find(({ subject }) => subject === 'result')?.value;
    if (actual && readsAs(expected, actual)) {
      if (trial.grade !== 'unusable') check.documented.push({ ...trial, documented: true });
    } else if (thrown || (ending === 'returned' && actual)) {
      const got = actual ? subject.show(actual) : `${thrown?.name}: ${thrown?.message}`;
      check.contradicted.push({
        trial,
        file,
        line,
        test: subject.showCalls(calls),
        expected: subject.show(expected),
        actual: got,
      });
    }
  }
  return check;
}

const isFarFetched = (value: Value): boolean => value.kind === 'number' && !(Math.abs(Number(value.text)) <= 100);

/** Docs round their numbers, leave out fields, and show an object by what it prints. */
function readsAs(written: Value, actual: Value): boolean {
  if (actual.kind === 'opaque') return true;
  if (actual.kind === 'string' && written.kind !== 'string') return isPrintedAs(written, actual.value);
  if (written.kind === 'number' && actual.kind === 'number') {
    const places = /\.(\d+)$/.exec(written.text)?.[1]?.length;
    const gap = Math.abs(Number(written.text) - Number(actual.text));
    return written.text === actual.text || gap < Math.max(places ? 10 ** -places : 0, 1e-9);
  }
  if (written.kind === 'list' && actual.kind === 'list') {
    const sameLength = written.items.length === (actual.length ?? actual.items.length);
    return sameLength && actual.items.every((item, at) => readsAs(written.items[at] as Value, item));
  }
  if (actual.kind === 'record' && written.kind === 'record') {
    const fields = new Map(actual.fields);
    return written.fields.every(([name, field]) =>
      readsAs(field, fields.get(name) ?? { kind: actual.partial ? 'opaque' : 'undefined' }),
    );
  }
  return (actual.kind === 'record' && actual.of !== undefined) || keyOf(written) === keyOf(actual);
}

function isPrintedAs(written: Value, text: string): boolean {
  if (written.kind === 'number') return Number(written.text) === Number(text);
  return written.kind === 'boolean'
    ? String(written.value) === text
    : written.kind === 'list' || written.kind === 'record';
}

/** Contradicted examples that call the target, and its plainest crash on input that its own types allow. */
export function suspicionsOf(aim: Aim, docs: DocCheck, archive: Archive): Suspicion[] {
  const { subject } = archive;
  const { target, file } = aim.target;
  const callsIt = ({ calls }: Trial): boolean =>
    calls.some(({ callee }) => aim.holds(subject.signatureOf(callee).line ?? 0));
  const isFair = (trial: Trial): boolean =>
    callsIt(trial) &&
    trial.calls.every(
      ({ callee, args }) => subject.signatureOf(callee).declared && !args.flatMap(leavesOf).some(isFarFetched),
    );
  const crashes = [...archive.crashes].filter(([line, trial]) => aim.holds(line) && isFair(trial));
  return [
    ...docs.contradicted.flatMap(({ trial, ...suspicion }) => (callsIt(trial) ? [{ target, ...suspicion }] : [])),
    ...crashes.slice(0, 1).map(([line, { calls, outcome }]) => ({
      target,
      file,
      line,
      test: subject.showCalls(calls),
      expected: 'a result or an error of its own',
      actual: `${outcome.thrown?.name}: ${outcome.thrown?.message}`,
    })),
  ];
}
