import type { Mutant } from '../../verify/mutants/mutants.ts';
import { lastCall } from '../model/cases.ts';
import type { Call } from '../model/values.ts';
import { byCost } from './archive.ts';
import { type Difference, compareWith } from './differ.ts';
import type { KillMatrix } from './kill-matrix.ts';
import { type Search, variantOf } from './explore.ts';
import type { Trial } from './trial.ts';

const PER_GOAL = 4;
const MAX_CANDIDATES = 70;
const HUNT_ROUNDS = 3;
const HUNT_SIZE = 48;
const MAX_HARD = 10;
const HARD_ROUNDS = 6;

/** The trials worth testing against mutants: the cheapest for each line and branch, with direct calls first. */
export function candidatesFor({ aim, archive }: Search): Trial[] {
  const { subject } = archive;
  const usable = [...new Set([...archive.trials(), ...archive.byLine.values()])]
    .filter((trial) => trial.grade !== 'unusable' && aim.isEnteredBy(trial))
    .sort(byCost);
  const isOwn = ({ callee }: Call): boolean => aim.holds(subject.signatureOf(callee).line ?? 0);
  const direct = usable.filter(({ calls }) => calls.some(isOwn));
  const counts = new Map<string, number>();
  const chosen = new Set<Trial>();
  for (let quota = 1; quota <= PER_GOAL; quota++) {
    for (const trial of direct.length > 0 ? direct : usable) {
      if (chosen.has(trial) || (quota > 1 && chosen.size >= MAX_CANDIDATES)) continue;
      const { lines, approaches } = trial.outcome;
      const taken = approaches.filter(
        ([branch, distance]) => distance === 0 && aim.holds(subject.branches[branch]?.line ?? 0),
      );
      const goals = [
        // What a method did may show only in a later call, so such trials have places of their own.
        ...lines.filter(aim.holds).map((line) => `${isOwn(lastCall(trial.calls))} ${line}`),
        ...taken.map(([branch]) => `branch ${branch}`),
      ];
      if (goals.every((goal) => (counts.get(goal) ?? 0) >= quota)) continue;
      for (const goal of goals) counts.set(goal, (counts.get(goal) ?? 0) + 1);
      chosen.add(trial);
    }
  }
  return [...chosen];
}

/** Tests the candidates against each mutant, then varies them to catch the survivors. Gives the candidates, old and new. */
export async function hunt(search: Search, first: Trial[], mutants: Mutant[], kills: KillMatrix): Promise<Trial[]> {
  const { aim, archive, sampler } = search;
  const candidates = [...first];
  const testAll = async (trials: Trial[]): Promise<void> => {
    for (const mutant of mutants) if (!search.isOutOfTime()) await kills.test(trials, mutant);
  };
  await testAll(candidates);
  for (let round = 0; round < HUNT_ROUNDS && !search.isOutOfTime(); round++) {
    const good = candidates.filter(({ grade }) => grade === 'good');
    const survivors = mutants.filter((mutant) => !good.some((trial) => kills.catches(trial, mutant)));
    const parents = survivors
      .map(({ line }) => candidates.filter(({ outcome }) => outcome.lines.includes(line)))
      .filter((some) => some.length > 0);
    if (parents.length === 0) break;
    const { random } = sampler;
    const cases = Array.from({ length: HUNT_SIZE }, () =>
      variantOf(random.pick(random.pick(parents) ?? []) as Trial, search),
    );
    const trials = await archive.run(cases.filter((tried) => !!tried));
    const fresh = trials.filter((trial) => trial.grade === 'good' && aim.isEnteredBy(trial)).sort(byCost);
    const catchers = new Set<Trial>();
    for (const mutant of survivors) {
      await kills.test(fresh, mutant);
      const catcher = fresh.find((trial) => kills.catches(trial, mutant));
      if (catcher) catchers.add(catcher);
    }
    await testAll([...catchers]);
    candidates.push(...catchers);
  }
  return candidates;
}

/** For the faults that a whole suite has missed: each that is still not caught gets a search of its own. */
export async function huntHard(search: Search, first: Trial[], mutants: Mutant[], kills: KillMatrix): Promise<Trial[]> {
  const { aim } = search;
  const candidates = [...first];
  const inTurn = mutants
    .filter(({ mayHang }) => !mayHang)
    .sort((a, b) => +aim.isInFocus(b.line) - +aim.isInFocus(a.line));
  let searches = 0;
  for (const mutant of inTurn) {
    await kills.test(candidates, mutant);
    const isCaught = candidates.some((trial) => trial.grade === 'good' && kills.catches(trial, mutant));
    if (isCaught || search.isOutOfTime() || ++searches > MAX_HARD) continue;
    const counts = ({ trial, other }: Difference): boolean =>
      trial.grade === 'good' && (mutant.crashes === true || other.ending !== 'crashed');
    const rounds = aim.isInFocus(mutant.line) ? undefined : HARD_ROUNDS;
    const { difference } = await compareWith(search, mutant.id, {
      seeds: candidates,
      counts,
      rounds,
      line: mutant.line,
    });
    if (difference) candidates.push(difference.trial);
  }
  return candidates;
}
