// Other versions of the subject's file, each in a runtime of its own, and asked for by id as a mutant is.
import { type Case, LOST, type Outcome } from '../model/cases.ts';
import { slotAt } from '../model/shapes.ts';
import type { Subject } from '../model/subject.ts';
import { type Call, type Value, keyOf, partsOf, withPart } from '../model/values.ts';

export interface OtherVersion {
  subject: Omit<Subject, 'needs'>;
  /** Where its own constants count as near. */
  line: number;
}

/** What the other versions look for is worth trying too, so their constants and patterns join the subject's. */
export function withVersions(subject: Subject, others: Map<string, OtherVersion>): Subject {
  const joined = <Item extends { line: number }>(itemsOf: (of: OtherVersion['subject']) => Item[]): Item[] => {
    const known = new Set(itemsOf(subject).map((item) => keyOf({ ...item, line: 0 })));
    const theirs = [...others.values()].flatMap((other) =>
      itemsOf(other.subject).flatMap((item) =>
        known.has(keyOf({ ...item, line: 0 })) ? [] : { ...item, line: other.line },
      ),
    );
    return [...itemsOf(subject), ...theirs];
  };
  const valuesOf = ({ constants }: OtherVersion['subject']): Map<string, Value> =>
    new Map(constants.map(({ value }) => [keyOf(value), value]));
  return {
    ...subject,
    constantsApartFrom(id) {
      const [own, theirs] = [valuesOf(subject), valuesOf(others.get(id)?.subject ?? subject)];
      return [...own, ...theirs].flatMap(([key, value]) => (own.has(key) === theirs.has(key) ? [] : value));
    },
    constants: joined(({ constants }) => constants),
    patterns: joined(({ patterns }) => patterns),
    run(cases, id) {
      const other = others.get(id ?? '')?.subject;
      return other ? runOn(other, subject, cases) : subject.run(cases, id);
    },
    close() {
      subject.close();
      for (const other of others.values()) other.subject.close();
    },
  };
}

/** A case that the other version has no words for is lost there, which is no difference. */
async function runOn(other: OtherVersion['subject'], subject: Subject, cases: Case[]): Promise<Outcome[]> {
  const translated = cases.map(({ calls, setting }) => {
    const own = calls.map((call) => translate(call, subject, other));
    return own.includes(undefined) ? undefined : { setting, calls: own as Call[] };
  });
  const outcomes = (await other.run(translated.filter((each) => each !== undefined))).reverse();
  return translated.map((each) => (each && outcomes.pop()) ?? { ...LOST, ending: 'blocked' });
}

function translate(call: Call, from: Subject, to: OtherVersion['subject']): Call | undefined {
  const { callee } = call;
  const namesakes = to.entries.filter(({ kind, path }) => kind === callee.kind && keyOf(path) === keyOf(callee.path));
  // The file may have had another name.
  const entry =
    callee.module === undefined ? callee : (namesakes.find(({ module }) => module === callee.module) ?? namesakes[0]);
  const args = call.args.map((arg) => translateValue(arg, from, to));
  if (!entry || args.includes(undefined)) return undefined;
  const [now, then] = [from.signatureOf(callee).parameters, to.signatureOf(entry).parameters];
  const isMisnamed = (arg: Value, at: number): boolean =>
    arg.kind !== 'undefined' &&
    slotAt(now, at).keyword === true &&
    at < then.length &&
    slotAt(then, at).name !== slotAt(now, at).name;
  return entry !== callee && call.args.some(isMisnamed) ? undefined : { ...call, callee: entry, args: args as Value[] };
}

function translateValue(value: Value, from: Subject, to: OtherVersion['subject']): Value | undefined {
  if (value.kind === 'made') {
    const call = translate(value.call, from, to);
    return call && { ...value, call };
  }
  let translated: Value = value;
  for (const [at, part] of partsOf(value).entries()) {
    const own = translateValue(part, from, to);
    if (!own) return undefined;
    if (own !== part) translated = withPart(translated, at, own);
  }
  return translated;
}
