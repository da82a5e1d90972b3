import { type Spot, spotsOf } from '../inputs/spots.ts';
import type { Case } from '../model/cases.ts';
import { numberValue } from '../model/values.ts';
import type { Archive } from './archive.ts';
import type { Trial } from './trial.ts';

const MAX_NUMBERS = 6;

/**
 * Cases that take a missed branch if its condition is linear in one input. Adding one to each number shows
 * how fast the distance falls, and so how far to go.
 */
export async function solveFor(branch: number, distance: number, { calls }: Trial, archive: Archive): Promise<Case[]> {
  const numberAt = ({ value }: Spot): number => (value.kind === 'number' ? Number(value.text) : NaN);
  const spots = spotsOf(calls, archive.subject)
    .filter((spot) => Number.isFinite(numberAt(spot)))
    .slice(-MAX_NUMBERS);
  const probes = await archive.run(spots.map((spot) => spot.put(numberValue(numberAt(spot) + 1))));
  return probes.flatMap(({ outcome }, at) => {
    const spot = spots[at] as Spot;
    const fall = distance - (outcome.approaches.find(([other]) => other === branch)?.[1] ?? distance);
    if (fall === 0) return [];
    const exact = Number((numberAt(spot) + distance / fall).toPrecision(9));
    return [exact, Math.round(exact) + Math.sign(fall)].map((number) => spot.put(numberValue(number)));
  });
}
