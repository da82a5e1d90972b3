import type { Case } from '../model/cases.ts';
import { ANY, fieldSlot, fits, type Shape, type Slot, slotAt } from '../model/shapes.ts';
import type { Subject } from '../model/subject.ts';
import { type Callee, partsOf, type Value, withPart } from '../model/values.ts';

/** A value somewhere in a case, with the way to put another in its place. */
export interface Spot {
  value: Value;
  slot: Slot;
  /** The call that it is given to. */
  callee: Callee;
  put(value: Value): Case;
}

/** Every argument, and every value inside one. */
export function spotsOf(calls: Case, subject: Subject): Spot[] {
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
      const put = (arg: Value): Case => calls.with(at, { ...call, args: call.args.with(index, arg) });
      visit({ value, slot: slotAt(parameters, index), callee: call.callee, put });
    }
  }
  return spots;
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
