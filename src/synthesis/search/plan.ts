import { gapsOfKind, linesOf } from '../../targets/target.ts';
import { IDLE_CONDITION } from '../../verify/mutants/gap-mutants.ts';
import type { Mutant } from '../../verify/mutants/mutants.ts';
import { caseOf } from '../model/cases.ts';
import { passes } from '../oracle/expectations.ts';
import type { Subject } from '../model/subject.ts';
import { KillMatrix } from './kill-matrix.ts';
import { choose } from './choose.ts';
import { explore, type Search } from './explore.ts';
import { branchGoal, type Goal, leftBy, lineGoal, metBy, mutantGoal, mutantsAmong, ofKind } from './goals.ts';
import { candidatesFor, hunt, huntHard } from './hunt.ts';
import { shrink } from './shrink.ts';
import type { Trial } from './trial.ts';

export interface Known {
  /** The calls of the project's tests. */
  existing: Trial[];
  /** The tests chosen for the file's other targets. */
  chosen: Trial[];
  documented: Trial[];
}

const MAX_EXISTING = 60;
const SHRINKABLE = 10;

/** The tests for one target, in an order in which each adds something. */
export async function planTests(search: Search, mutants: Mutant[], known: Known, limit: number): Promise<Trial[]> {
  const { aim, archive } = search;
  await explore(search);
  const kills = new KillMatrix(archive.subject);
  const goals = await goalsOf(search, mutants, known, kills);
  const open = mutantsAmong(goals);
  const first = [...known.documented.filter(aim.isEnteredBy), ...candidatesFor(search)];
  const hunted = await hunt(search, first, open, kills);
  // A fault on a line that runs takes more finding than one that any input through a new line shows.
  const hard = mutantsAmong(
    goals.filter(({ isKey, isInFocus, line }) => isInFocus || (isKey && !linesOf(aim.target, 'line').includes(line))),
  );
  const isLookedInto =
    aim.target.focus || aim.target.gaps.some(({ kind }) => kind === 'survivor' || kind === 'condition');
  const candidates = isLookedInto ? await huntHard(search, hunted, hard, kills) : hunted;
  for (const mutant of isLookedInto ? open : []) await kills.test(candidates, mutant);
  await kills.backUp(candidates, mutants);
  const shrunk: Trial[] = [];
  for (const choice of choose(candidates, goals, kills, limit, SHRINKABLE))
    shrunk.push(await shrink(choice, search, kills));
  for (const mutant of open) await kills.test(shrunk, mutant);
  await kills.backUp(shrunk, mutants);
  const tests = choose(shrunk, goals, kills, limit).map(({ trial }) => trial);
  return inReadingOrder(withoutRedundant(tests, goals, kills), goals, kills);
}

/** What neither the project's tests nor those chosen for other targets do. */
async function goalsOf({ aim, archive }: Search, mutants: Mutant[], known: Known, kills: KillMatrix): Promise<Goal[]> {
  const [neverRun, gaps] = [linesOf(aim.target, 'line'), linesOf(aim.target)];
  const existing = known.existing.filter(aim.isEnteredBy).slice(0, MAX_EXISTING);
  const chosen = known.chosen.filter(aim.isEnteredBy).slice(0, MAX_EXISTING);
  const branches = archive.subject.branches.flatMap(({ line, telling = false }, id) =>
    gaps.includes(line) ? branchGoal(id, line, telling) : [],
  );
  const goals = [
    ...leftBy(known.chosen, neverRun.map(lineGoal), kills),
    ...leftBy([...existing, ...chosen], branches, kills),
  ];
  const survivors = new Set(gapsOfKind(aim.target, 'survivor').map(({ id }) => id));
  const unrun = [...neverRun, ...linesOf(aim.target, 'branch')];
  for (const mutant of mutants) {
    // The suite was seen to miss these, whatever its calls would show if they checked everything.
    const isMissed = survivors.has(mutant.id) || mutant.id.startsWith(IDLE_CONDITION);
    const earlier = isMissed || neverRun.includes(mutant.line) ? chosen : [...existing, ...chosen];
    await kills.test(earlier, mutant);
    goals.push(...leftBy(earlier, [mutantGoal(mutant, isMissed || unrun.includes(mutant.line), kills)], kills));
  }
  return goals.map((goal) => (goal.isKey && aim.isInFocus(goal.line) ? { ...goal, isInFocus: true } : goal));
}

/** A later choice may do all that an earlier one did. */
function withoutRedundant(tests: Trial[], goals: Goal[], kills: KillMatrix): Trial[] {
  return tests.reduce((kept, test) => {
    const others = kept.filter((other) => other !== test);
    const isHappyPath = !test.outcome.thrown && others.every(({ outcome }) => outcome.thrown);
    const adds = metBy(test, leftBy(others, goals, kills)).some(({ kind }) => kind !== 'branch');
    return test.documented || isHappyPath || adds ? kept : others;
  }, tests);
}

/** The documented case, the plain ones, then the errors, where the proof would still keep them all. */
function inReadingOrder(tests: Trial[], goals: Goal[], kills: KillMatrix): Trial[] {
  const rank = ({ documented, outcome }: Trial): number => (outcome.thrown ? 2 : documented ? 0 : 1);
  const sorted = tests.toSorted((one, other) => rank(one) - rank(other));
  const addsCatch = (test: Trial, at: number): boolean =>
    metBy(test, leftBy(sorted.slice(0, at), ofKind('mutant', goals), kills)).length > 0;
  return sorted.every(addsCatch) ? sorted : tests;
}

/** Leaves out the tests that leave something behind for others, or depend on what others leave. */
export async function independent(tests: Trial[], subject: Subject): Promise<Trial[]> {
  const failing = async (some: Trial[]): Promise<Trial | undefined> => {
    const rounds = [...some, ...some.toReversed()];
    const outcomes = await subject.runTogether(rounds.map(({ calls, setting }) => caseOf(calls, setting)));
    return rounds.find(({ outcome }, at) => !outcomes[at] || !passes(outcome, outcomes[at]));
  };
  if (!(await failing(tests))) return tests;
  const kept: Trial[] = [];
  for (const test of tests) if (!(await failing([...kept, test]))) kept.push(test);
  return kept;
}
