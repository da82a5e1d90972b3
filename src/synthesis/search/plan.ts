import { linesOf } from '../../targets/target.ts';
import { branchesTaken } from '../model/cases.ts';
import { passes } from '../oracle/expectations.ts';
import type { Subject } from '../model/subject.ts';
import { KillMatrix, type MutantEdit } from './kill-matrix.ts';
import { choose, type Gaps } from './choose.ts';
import { explore, type Search } from './explore.ts';
import { candidatesFor, hunt } from './hunt.ts';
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
export async function planTests(search: Search, mutants: MutantEdit[], known: Known, limit: number): Promise<Trial[]> {
  const { aim, archive } = search;
  await explore(search);
  const kills = new KillMatrix(archive.subject);
  const gaps = await gapsOf(search, mutants, known, kills);
  const open = [...gaps.mutants];
  const first = [...known.documented.filter(aim.isEnteredBy), ...candidatesFor(search)];
  const candidates = await hunt(search, first, open, kills);
  await kills.backUp(candidates, mutants);
  const shrunk: Trial[] = [];
  for (const choice of choose(candidates, gaps, kills, limit, SHRINKABLE))
    shrunk.push(await shrink(choice, search, kills));
  for (const mutant of open) await kills.test(shrunk, mutant);
  await kills.backUp(shrunk, mutants);
  const tests = choose(shrunk, gaps, kills, limit).map(({ trial }) => trial);
  return inReadingOrder(withoutRedundant(tests, gaps, kills), gaps, kills);
}

async function gapsOf({ aim, archive }: Search, mutants: MutantEdit[], known: Known, kills: KillMatrix): Promise<Gaps> {
  const neverRun = linesOf(aim.target, 'line');
  const ran = new Set(known.chosen.flatMap(({ outcome }) => outcome.lines));
  const uncovered = new Set(neverRun);
  const existing = known.existing.filter(aim.isEnteredBy).slice(0, MAX_EXISTING);
  const chosen = known.chosen.filter(aim.isEnteredBy).slice(0, MAX_EXISTING);
  const missed: MutantEdit[] = [];
  for (const mutant of mutants) {
    const earlier = uncovered.has(mutant.line) ? chosen : [...existing, ...chosen];
    await kills.test(earlier, mutant);
    if (!earlier.some((trial) => kills.notices(trial, mutant))) missed.push(mutant);
  }
  const branchLines = new Set(linesOf(aim.target));
  const taken = new Set([...existing, ...chosen].flatMap(({ outcome }) => branchesTaken(outcome)));
  const branches = archive.subject.branches.flatMap(({ line }, id) =>
    branchLines.has(line) && !taken.has(id) ? [id] : [],
  );
  return {
    lines: new Set(neverRun.filter((line) => !ran.has(line))),
    branchLines,
    branches: new Set(branches),
    singledOut: new Set(branches.filter((id) => archive.subject.branches[id]?.telling)),
    mutants: new Set(missed),
  };
}

/** A later choice may do all that an earlier one did. */
function withoutRedundant(tests: Trial[], gaps: Gaps, kills: KillMatrix): Trial[] {
  return tests.reduce((kept, test) => {
    const others = kept.filter((other) => other !== test);
    const addsLine = test.outcome.lines.some(
      (line) => gaps.lines.has(line) && !others.some(({ outcome }) => outcome.lines.includes(line)),
    );
    const isHappyPath = !test.outcome.thrown && others.every(({ outcome }) => outcome.thrown);
    return test.documented || isHappyPath || addsLine || addsCatch(test, others, gaps, kills) ? kept : others;
  }, tests);
}

function addsCatch(test: Trial, others: Trial[], gaps: Gaps, kills: KillMatrix): boolean {
  return kills
    .of(test)
    .some((mutant) => gaps.mutants.has(mutant) && !others.some((other) => kills.notices(other, mutant)));
}

/** The documented case, the plain ones, then the errors, where the proof would still keep them all. */
function inReadingOrder(tests: Trial[], gaps: Gaps, kills: KillMatrix): Trial[] {
  const rank = ({ documented, outcome }: Trial): number => (outcome.thrown ? 2 : documented ? 0 : 1);
  const sorted = tests.toSorted((one, other) => rank(one) - rank(other));
  return sorted.every((test, at) => addsCatch(test, sorted.slice(0, at), gaps, kills)) ? sorted : tests;
}

/** Leaves out the tests that leave something behind for others, or depend on what others leave. */
export async function independent(tests: Trial[], subject: Subject): Promise<Trial[]> {
  const failing = async (some: Trial[]): Promise<Trial | undefined> => {
    const rounds = [...some, ...some.toReversed()];
    const outcomes = await subject.runTogether(rounds.map(({ calls }) => calls));
    return rounds.find(({ outcome }, at) => !outcomes[at] || !passes(outcome, outcomes[at]));
  };
  if (!(await failing(tests))) return tests;
  const kept: Trial[] = [];
  for (const test of tests) if (!(await failing([...kept, test]))) kept.push(test);
  return kept;
}
