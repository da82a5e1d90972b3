import { type Case, caseOf } from '../model/cases.ts';
import type { Fixture } from '../model/setting.ts';
import { ANY, fieldSlot, fits, type Shape, type Slot, slotAt, unionOf } from '../model/shapes.ts';
import type { Subject } from '../model/subject.ts';
import { type Callee, partsOf, stringValue, type Value, withPart } from '../model/values.ts';

/** A value somewhere in a case, with the way to put another in its place. */
export interface Spot {
  value: Value;
  slot: Slot;
  /** The call that it is given to. */
  callee: Callee;
  put(value: Value): Case;
}

/** Every argument and every fixture's value, and every value inside one. */
export function spotsOf({ setting, calls }: Case, subject: Subject): Spot[] {
  const spots: Spot[] = [];
  const visit = (spot: Spot): void => {
    spots.push(spot);
    for (const [index, value] of partsOf(spot.value).entries()) {
      const put = (part: Value): Case => spot.put(withPart(spot.value, index, part));
      visit({ value, slot: slotOfPart(spot, index, subject), callee: spot.callee, put });
    }
  };
  for (const [at, call] of calls.entries()) {
    const { parameters } = subject.signatureOf(call.callee);
    for (const [index, value] of call.args.entries()) {
      const put = (arg: Value): Case => caseOf(calls.with(at, { ...call, args: call.args.with(index, arg) }), setting);
      visit({ value, slot: slotAt(parameters, index), callee: call.callee, put });
    }
  }
  for (const [at, fixture] of setting.entries()) {
    const put = (value: Value): Case => caseOf(calls, setting.with(at, { ...fixture, value }));
    const callee: Callee = { kind: 'constant', path: [fixture.name] };
    if (fixture.kind !== 'folder') visit({ value: fixture.value, slot: slotOfFixture(fixture, subject), callee, put });
  }
  return spots;
}

/** The moments at which a clock may stand, the plainest first. */
export const TIMES = ['2024-03-15T12:00:00Z', '2024-03-17T23:30:00Z', '2023-12-31T06:00:00Z'].map(stringValue);

export function slotOfFixture({ kind, name }: Omit<Fixture, 'value'>, { needs }: Subject): Slot {
  if (kind === 'clock') return { name: 'now', shape: unionOf(TIMES.map((value) => ({ kind: 'literal', value }))) };
  if (kind === 'file') return { name: name.endsWith('.json') ? 'json' : 'content', shape: { kind: 'string' } };
  // A variable is plainest left out.
  if (kind === 'variable') return { name, shape: { kind: 'string' }, optional: true, keyword: true };
  return { name, shape: needs.find((need) => need.name === name)?.answer ?? ANY, optional: true };
}

/** Of a union, the option that the value belongs to. */
export function narrowed(shape: Shape, value: Value): Shape {
  if (shape.kind !== 'union') return shape;
  const { options } = shape;
  return options.find((option) => fits(value, option)) ?? options.find(({ kind }) => kind === value.kind) ?? ANY;
}

export function slotOfPart({ value, slot }: Spot, index: number, subject: Subject): Slot {
  if (value.kind === 'made') return slotAt(subject.signatureOf(value.call.callee).parameters, index);
  const shape = narrowed(slot.shape, value);
  if (value.kind === 'record') {
    const name = value.fields[index]?.[0] ?? '';
    return shape.kind === 'record' ? fieldSlot(shape, name) : { name, shape: ANY };
  }
  if (shape.kind === 'tuple') return { name: slot.name, shape: shape.items[index] ?? ANY };
  return { name: slot.name, shape: shape.kind === 'list' ? shape.item : ANY };
}
