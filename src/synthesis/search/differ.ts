// Looks for an input on which another version of the code behaves otherwise. It steers by the pair of ways that an
// input takes through the two, and by what either compares it with.
import { sweep, valuesNear } from '../inputs/sweep.ts';
import { type Outcome, branchesTaken, caseOf } from '../model/cases.ts';
import { differ, hasEnded } from '../oracle/differences.ts';
import { byCost } from './archive.ts';
import { type Search, nextStart, startsOf, variantOf } from './explore.ts';
import { descend } from './shrink.ts';
import type { Trial } from './trial.ts';

const ROUND = 64;
const MAX_ROUNDS = 50;
/** Once there is a difference, a few more rounds look for a plainer one. */
const ROUNDS_AFTER = 3;
const PER_PAIR = 3;
const SHRUNK = 3;
const SWEPT = 6;
const MAX_SWEEP = 300;

export interface Difference {
  trial: Trial;
  /** Of the other version. */
  other: Outcome;
}

export interface Comparison {
  /** The plainest that was found. */
  difference: Difference | undefined;
  /** The inputs that entered the target and ended in both versions, and the lines that they ran. */
  compared: number;
  lines: Set<number>;
}

interface Terms {
  /** Trials to start from, beside the archive's. */
  seeds: Trial[];
  counts(difference: Difference): boolean;
  rounds?: number | undefined;
  /** The one line on which the versions differ. */
  line?: number;
}

/** `version` is an id that the subject runs: another version of the file, or a mutant. */
export async function compareWith(
  search: Search,
  version: string,
  { seeds, counts, rounds = MAX_ROUNDS, line }: Terms,
): Promise<Comparison> {
  const { aim, archive, sampler } = search;
  const { random } = sampler;
  const parents = new Map<string, Trial[]>();
  const found: Difference[] = [];
  const comparison = { compared: 0, lines: new Set<number>() };
  const compare = async (trials: Trial[]): Promise<Difference[]> => {
    const ended = trials.filter(
      (trial) => aim.isEnteredBy(trial) && hasEnded(trial.outcome) && (!line || trial.outcome.lines.includes(line)),
    );
    const others = await archive.subject.run(
      ended.map(({ calls, setting }) => caseOf(calls, setting)),
      version,
    );
    return others.flatMap((other, at) => (hasEnded(other) ? { trial: ended[at] as Trial, other } : []));
  };
  const isWanted = (each: Difference): boolean => differ(each.trial.outcome, each.other) && counts(each);
  const take = async (trials: Trial[]): Promise<void> => {
    for (const each of await compare(trials)) {
      comparison.compared++;
      for (const line of each.trial.outcome.lines) comparison.lines.add(line);
      if (isWanted(each)) found.push(each);
      const pair = [each.trial.outcome, each.other].map(wayOf).join();
      const known = parents.get(pair) ?? [];
      // The newest stays beside the plainest, so that changes can add up.
      parents.set(pair, [...known.sort(byCost).slice(0, PER_PAIR - 1), withCluesOf(each)]);
    }
  };
  archive.forgetTried();
  await take([...seeds, ...archive.trials()]);
  const constants = [
    ...(archive.subject.constantsApartFrom?.(version) ?? []),
    ...(line ? valuesNear(line, archive.subject) : []),
  ];
  const plainest = [...parents.values()].flatMap((own) => own.slice(0, 1)).sort(byCost);
  for (const parent of plainest.slice(0, Math.min(SWEPT, rounds / 3))) {
    if (found.some(({ trial }) => trial.isPlain) || search.isOutOfTime()) break;
    await take(await archive.run(sweep(parent, archive.subject, constants).slice(0, MAX_SWEEP)));
  }
  for (let left = rounds; left > 0 && parents.size > 0 && !search.isOutOfTime(); left--) {
    if (found.some(({ trial }) => trial.grade === 'good')) left = Math.min(left, ROUNDS_AFTER);
    const pairs = [...parents.values()].map((own) =>
      own.some(({ wellTyped }) => wellTyped) ? own.filter(({ wellTyped }) => wellTyped) : own,
    );
    const sound = pairs.filter((own) => own[0]?.grade === 'good');
    const parent = (): Trial =>
      random.pick(random.pick(sound.length > 0 && random.chance(0.8) ? sound : pairs) ?? []) as Trial;
    const starts = startsOf(search);
    const cases = Array.from({ length: ROUND }, () =>
      random.chance(0.15) ? nextStart(search, starts) : variantOf(parent(), search),
    );
    await take(
      (
        await archive.explore(
          cases.filter((tried) => !!tried),
          sampler,
        )
      ).trials,
    );
  }
  const shrunk: Difference[] = [];
  for (const { trial } of found.sort((a, b) => byCost(a.trial, b.trial)).slice(0, SHRUNK)) {
    const sieve = async (rivals: Trial[]): Promise<Trial[]> =>
      (await compare(rivals)).filter(isWanted).map((each) => each.trial);
    // The second look also shows that the difference is no accident.
    shrunk.push(...(await compare([await descend(trial, [], search, sieve)])).filter(isWanted));
  }
  return { ...comparison, difference: shrunk.sort((a, b) => byCost(a.trial, b.trial))[0] };
}

const wayOf = (outcome: Outcome): string =>
  `${outcome.ending} ${outcome.steps.length} ${outcome.lines.length} ${branchesTaken(outcome).sort()}`;

function withCluesOf({ trial, other }: Difference): Trial {
  const { outcome } = trial;
  const sought = [...(other.sought ?? []), ...(outcome.sought ?? [])];
  return { ...trial, outcome: { ...outcome, compared: [...outcome.compared, ...other.compared], sought } };
}
