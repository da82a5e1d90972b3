// A type says less than its author means: few functions that take a string take every string. So a crash counts only
// at an edge that the type spells out, and only if the same call works one step away from that edge.
import { type Spot, spotsOf } from '../inputs/spots.ts';
import { lastCall } from '../model/cases.ts';
import { alternativesOf } from '../model/shapes.ts';
import type { Subject } from '../model/subject.ts';
import { isAbsent, keyOf, leavesOf, partsOf, stringValue, type Value } from '../model/values.ts';
import type { Archive } from '../search/archive.ts';
import type { Trial } from '../search/trial.ts';

const MAX_VALUES = 6;
const MAX_CONTROLS = 8;
/** Code that takes this asks for no format. */
const ANY_WORD = stringValue('apple');

/** Whether the function's own code crashed on `line`, on input that it means to take. */
export async function breaksContract(crash: Trial, line: number, archive: Archive): Promise<boolean> {
  const { subject } = archive;
  const spots = spotsOf(crash, subject);
  const leaves = spots.filter(({ value }) => partsOf(value).length === 0);
  if (!crash.outcome.thrown?.isOwn || leaves.length > MAX_VALUES || !isFullyDeclared(crash, subject)) return false;
  const works = ({ wellTyped, outcome }: Trial): boolean =>
    wellTyped && outcome.ending === 'returned' && !outcome.coerced && outcome.lines.includes(line);
  const known = archive
    .trials()
    .filter(works)
    .flatMap((trial) => spotsOf(trial, subject));
  const hasOneParameter = subject.signatureOf(lastCall(crash.calls).callee).parameters.length === 1;
  const controls = leaves.flatMap((edge) => {
    const others = leaves.filter((each) => each !== edge).map(({ value }) => value);
    const seen = known.filter(({ slot }) => slot.name === edge.slot.name).map(({ value }) => value);
    const values = stepsFrom(edge, seen, others, hasOneParameter && spots.length === 1);
    return [...new Map(values.map((value) => [keyOf(value), value])).values()].slice(0, MAX_CONTROLS).map(edge.put);
  });
  return (await archive.run(controls)).some(works);
}

function isFullyDeclared({ calls, setting }: Trial, subject: Subject): boolean {
  const signatures = calls.map(({ callee }) => subject.signatureOf(callee));
  return setting.length === 0 && signatures.every(({ declared, hasPrecondition }) => declared && !hasPrecondition);
}

/**
 * The values next to an edge, from those `seen` to work. None where the `others` in the call may be tied to it in a way
 * that no type states: an index, a list of the same length, a key to look for, or one of two that must be given.
 */
function stepsFrom({ value, slot }: Spot, seen: Value[], others: Value[], isAlone: boolean): Value[] {
  const isChoice = alternativesOf(slot.shape).some(
    (option) => option.kind === 'literal' && keyOf(option.value) === keyOf(value),
  );
  if (isChoice || isAbsent(value)) return isAlone ? seen : [];
  if (others.some(({ kind }) => kind === 'number' || kind === 'list')) return [];
  if (value.kind === 'string') return value.value === '' ? [ANY_WORD] : [];
  if (value.kind !== 'list') return [];
  const taken = new Set(others.map(keyOf));
  return seen
    .flatMap((list) => (list.kind === 'list' ? list.items : []))
    .filter((item) => !leavesOf(item).some((leaf) => taken.has(keyOf(leaf))))
    .map((item) => ({ ...value, items: [item] }));
}
