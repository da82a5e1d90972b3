// Only a run tells what a Python call gives, and so which members it has and whether a doctest means the same.
import { memoize } from '../../../../system/collections.ts';
import { caseOf, resultOf } from '../../../model/cases.ts';
import type { Subject } from '../../../model/subject.ts';
import { type Call, keyOf } from '../../../model/values.ts';
import type { Snippet } from '../../../reading/examples.ts';
import type { Callees } from '../../../reading/script.ts';
import type { PythonLoaded } from '../messages.ts';

type Running = Pick<Subject, 'run' | 'membersOf' | 'signatureOf'>;

export function calleesOf({ entries, aliases }: PythonLoaded, { run, membersOf, signatureOf }: Running): Callees {
  const named = new Map(entries.toReversed().map((entry) => [entry.kind !== 'constant' && keyOf(entry.path), entry]));
  const ownNames = new Map(Object.entries(aliases));
  const typeOf = memoize(async (key: string) => {
    const calls = JSON.parse(key) as Call[];
    return (await run([caseOf(calls)]))[0]?.steps[calls.length - 1]?.type;
  });
  return {
    signatureOf,
    entry(written) {
      const path = /^[\p{L}\d_.]+$/u.test(written) ? written.split('.').map((name) => ownNames.get(name) ?? name) : [];
      return named.get(keyOf(path.slice(-2))) ?? named.get(keyOf(path.slice(-1)));
    },
    member: async (receiver, kind, name) =>
      membersOf((await typeOf(keyOf(receiver))) ?? '').find((each) => each.kind === kind && each.path[0] === name),
    typeMadeBy: (call) => typeOf(keyOf([call])),
  };
}

/** A documented value counts only for a case that ends as the example did when it was run as written. */
export const snippetsOf = ({ doctests }: PythonLoaded, file: string, { run }: Running): Snippet[] =>
  doctests.map(({ code, line, results }) => ({
    code,
    file,
    line,
    async resultOf(statement, { calls }) {
      const { raised, gave, expected } = results[statement.line] ?? {};
      const [outcome] = expected ? await run([caseOf(calls)]) : [];
      const isAlike = outcome && (raised ? outcome.thrown?.name === raised : keyOf(resultOf(outcome)) === keyOf(gave));
      return isAlike ? expected : undefined;
    },
  }));
