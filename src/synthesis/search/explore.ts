import { linesOf } from '../../targets/target.ts';
import type { Sampler } from '../inputs/sampler.ts';
import type { Random } from '../inputs/random.ts';
import { varyInput } from '../inputs/vary.ts';
import { type Case, caseOf, lastCall } from '../model/cases.ts';
import { canBeFilled } from '../model/shapes.ts';
import type { Call, Callee } from '../model/values.ts';
import type { Aim } from './aim.ts';
import type { Archive } from './archive.ts';
import { branchGoal, type Goal } from './goals.ts';
import { solveFor } from './solve.ts';
import type { Trial } from './trial.ts';

const ROUND = 32;
const MIN_ROUNDS = 5;
const MAX_ROUNDS = 150;
/** Rounds without progress before the search gives up, by what it lacks: any lead, a result to state, a line or a branch. */
const PATIENCE = { lead: 8, result: 20, line: 40, branch: 12 };
const FEW_TRIALS = 20;
const SOLVE_EVERY = 3;
const MAX_CALLS = 6;

export interface Search {
  aim: Aim;
  archive: Archive;
  sampler: Sampler;
  /** The budget is counted in runs, so that a search repeats. The clock only stops one that is far too slow. */
  isOutOfTime(): boolean;
}

interface Miss {
  goal: Goal;
  distance: number;
  trial: Trial;
}

/** Calls every entry, and every member of what they give, a few times, to learn what can be made and called. */
export async function lookAround(archive: Archive, sampler: Sampler): Promise<void> {
  const { subject } = archive;
  const few = (make: () => Case): Case[] => Array.from({ length: 6 }, make);
  for (const entries of [subject.entries.filter(({ kind }) => kind !== 'function'), subject.entries]) {
    await archive.explore(
      entries.flatMap((callee) => few(() => caseOf([sampler.call(callee)]))),
      sampler,
    );
  }
  await archive.explore(
    subject.examples.map(({ calls }) => caseOf(calls)),
    sampler,
  );
  for (const type of [...archive.scenes.keys()]) {
    const cases = subject.membersOf(type).flatMap((member) => few(() => inScene(member, type, archive, sampler)));
    await archive.explore(cases, sampler);
  }
}

/** Searches until every line and branch of the target is reached by a good trial, or nothing improves. */
export async function explore(search: Search): Promise<void> {
  const { aim, archive } = search;
  const { branches } = archive.subject;
  archive.steerTo(branches.flatMap(({ line }, id) => (aim.isNear(line) ? branchGoal(id, line, false) : [])));
  const solved = new Map<Goal, number>();
  let entering = archive.trials().filter(aim.isEnteredBy);
  for (let round = 0, idle = 0; round < MAX_ROUNDS && !search.isOutOfTime(); round++) {
    const open = openGoals(search, entering.length > 0);
    if (round >= MIN_ROUNDS && idle >= patienceFor(search, entering, open)) break;
    const solutions = round % SOLVE_EVERY === 1 ? await solutionsFor(open, solved, archive) : [];
    const { trials, advanced } = await archive.explore(
      [...solutions, ...nextCases(search, entering, open)],
      search.sampler,
    );
    idle = advanced ? 0 : idle + 1;
    if (advanced) entering = archive.trials().filter(aim.isEnteredBy);
    if (entering.length < FEW_TRIALS) entering.push(...trials.filter(aim.isEnteredBy));
  }
}

function patienceFor({ aim, archive }: Search, entering: Trial[], open: Miss[]): number {
  const leads = entering.length > 0 ? entering : open.map(({ trial }) => trial);
  if (leads.every(({ outcome }) => /^(blocked|lost)$/.test(outcome.ending))) return PATIENCE.lead;
  if (entering.length > 0 && entering.every(({ grade }) => grade === 'unusable')) return PATIENCE.result;
  const lacksLine =
    !entering.some(({ grade }) => grade === 'good') ||
    linesOf(aim.target, 'line').some((line) => archive.byLine.get(line)?.grade !== 'good');
  if (lacksLine) return PATIENCE.line;
  return open.length > 0 ? PATIENCE.branch : 0;
}

/** `solved` has the misses that were tried already. */
async function solutionsFor(open: Miss[], solved: Map<Goal, number>, archive: Archive): Promise<Case[]> {
  const solutions: Case[] = [];
  for (const { goal, distance, trial } of open) {
    if (distance > 1 && solved.get(goal) !== distance) solutions.push(...(await solveFor(goal, trial, archive)));
    solved.set(goal, distance);
  }
  return solutions;
}

function nextCases(search: Search, entering: Trial[], open: Miss[]): Case[] {
  const { random } = search.sampler;
  const starts = startsOf(search);
  const frontier = search.archive.frontier.filter(({ outcome }) => outcome.lines.some(search.aim.isNear));
  const next = (): Case | undefined =>
    random.firstOf([
      [5, () => maybe(random.pick(open), ({ trial, distance }) => variantOf(trial, search, distance))],
      [3, () => maybe(random.pick(entering), (trial) => variantOf(trial, search))],
      [frontier.length > 0 ? 5 : 0, () => maybe(random.pick(frontier), (trial) => variantOf(trial, search))],
      [3, () => nextStart(search, starts)],
    ]);
  return Array.from({ length: ROUND }, next).filter((tried) => !!tried);
}

export function nextStart(search: Search, { near, all }: ReturnType<typeof startsOf>): Case | undefined {
  const { random } = search.sampler;
  return random.pick(random.chance(0.8) && near.length > 0 ? near : all)?.();
}

const maybe = <Item, Out>(item: Item | undefined, use: (item: Item) => Out): Out | undefined => item && use(item);

/** The nearest miss of each goal that no good trial meets. Until the target is entered, its callers' count too. */
function openGoals({ aim, archive }: Search, isEntered: boolean): Miss[] {
  return [...archive.nearest]
    .map(([goal, best]) => ({ goal, ...best }))
    .filter(
      ({ goal, distance, trial }) => (!isEntered || aim.holds(goal.line)) && (distance > 0 || trial.grade !== 'good'),
    );
}

/** Ways to begin a case afresh. */
export function startsOf({ aim, archive, sampler }: Search): Record<'near' | 'all', (() => Case)[]> {
  const { subject } = archive;
  const starts = [
    ...subject.entries.map((callee) => ({ callee, make: (): Case => caseOf([sampler.call(callee)]) })),
    ...[...archive.scenes.keys()].flatMap((type) =>
      subject.membersOf(type).map((callee) => ({ callee, make: () => inScene(callee, type, archive, sampler) })),
    ),
  ].filter(({ callee }) => canBeFilled(subject.signatureOf(callee).parameters));
  const where = (test: (line: number) => boolean): (() => Case)[] =>
    starts.filter(({ callee }) => test(subject.signatureOf(callee).line ?? 0)).map(({ make }) => make);
  const direct = where(aim.holds);
  return { near: direct.length > 0 ? direct : where(aim.isNear), all: starts.map(({ make }) => make) };
}

function inScene(member: Callee, type: string, archive: Archive, sampler: Sampler): Case {
  const { random } = sampler;
  const scenes = archive.scenes.get(type) ?? [];
  const scene =
    random.pick(random.chance(0.5) ? scenes.filter(({ calls }) => calls.length === 1) : []) ?? random.pick(scenes);
  return scene ? caseOf([...scene.calls, sampler.call(member, scene.on)], scene.setting) : caseOf([]);
}

/** One to three changes: to the input, or to the sequence of calls. */
export function variantOf(trial: Trial, search: Search, distance?: number): Case | undefined {
  const { sampler } = search;
  const { random } = sampler;
  const calls = random.chance(trial.grade === 'unusable' ? 0.5 : 0.2) ? withAnotherCall(trial, search) : undefined;
  let varied = calls && caseOf(calls, trial.setting);
  for (let changes = calls ? 0 : 1; changes > 0 || random.chance(0.3); changes--) {
    varied = varyInput(varied ?? trial, trial.outcome, sampler, distance) ?? varied;
  }
  return varied;
}

/** A call on one of the case's objects: before the last call to set the scene, or after it to see what it did. */
function withAnotherCall({ calls, outcome }: Trial, { archive, sampler }: Search): Call[] | undefined {
  const { random } = sampler;
  const last = lastCall(calls);
  const on = random.pick([last.on ?? 0, calls.length - 1]) as number;
  const type = outcome.steps[on]?.type;
  const member = type === undefined ? undefined : random.pick(archive.subject.membersOf(type));
  if (!member || calls.length >= MAX_CALLS) return undefined;
  const repeated = random.chance(0.3) && random.pick(calls.filter((call) => call.on === on));
  const call = withKeyOf(last, repeated || sampler.call(member, on), random);
  return on < calls.length - 1 && random.chance(0.6) ? calls.toSpliced(-1, 0, call) : [...calls, call];
}

/** A key that one call stores is often the key that the next should ask for. */
function withKeyOf({ args: [key] }: Call, call: Call, random: Random): Call {
  return key && call.args[0]?.kind === key.kind && random.chance(0.5)
    ? { ...call, args: call.args.with(0, key) }
    : call;
}
