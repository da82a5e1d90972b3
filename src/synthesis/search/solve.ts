import { type Spot, spotsOf } from '../inputs/spots.ts';
import type { Case } from '../model/cases.ts';
import { numberValue } from '../model/values.ts';
import type { Archive } from './archive.ts';
import type { Goal } from './goals.ts';
import type { Trial } from './trial.ts';

const MAX_NUMBERS = 6;

/**
 * Cases that meet a missed goal if its distance is linear in one input. Adding one to each number shows
 * how fast the distance falls, and so how far to go.
 */
export async function solveFor(goal: Goal, trial: Trial, archive: Archive): Promise<Case[]> {
  const distance = goal.distance(trial);
  const numberAt = ({ value }: Spot): number => (value.kind === 'number' ? Number(value.text) : NaN);
  const spots = spotsOf(trial, archive.subject)
    .filter((spot) => Number.isFinite(numberAt(spot)))
    .slice(-MAX_NUMBERS);
  const probes = await archive.run(spots.map((spot) => spot.put(numberValue(numberAt(spot) + 1))));
  return probes.flatMap((probe, at) => {
    const spot = spots[at] as Spot;
    const fall = distance - goal.distance(probe);
    if (fall === 0 || !Number.isFinite(fall)) return [];
    const exact = Number((numberAt(spot) + distance / fall).toPrecision(9));
    return [exact, Math.round(exact) + Math.sign(fall)].map((number) => spot.put(numberValue(number)));
  });
}
