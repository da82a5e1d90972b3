import type { Drawer } from '../inputs/draw.ts';
import { varyInput } from '../inputs/vary.ts';
import { type Case, lastCall } from '../model/cases.ts';
import type { Callee } from '../model/values.ts';
import type { Aim } from './aim.ts';
import type { Archive } from './archive.ts';
import { solveFor } from './solve.ts';
import type { Trial } from './trial.ts';

const ROUND = 32;
const MIN_ROUNDS = 5;
const MAX_ROUNDS = 150;
/** Rounds without progress before the search gives up: more while a line is unreached than for a branch alone. */
const PATIENCE = { line: 40, branch: 12 };
const SOLVE_EVERY = 3;
const MAX_CALLS = 6;

export interface Search {
  aim: Aim;
  archive: Archive;
  drawer: Drawer;
  /** The budget is counted in runs, so that a search repeats. The clock only stops one that is far too slow. */
  isOutOfTime(): boolean;
}

/** Calls every entry, and every member of what they give, a few times, to learn what can be made and called. */
export async function lookAround(archive: Archive, drawer: Drawer): Promise<void> {
  const { subject } = archive;

  const few = (make: () => Case): Case[] => Array.from({ length: 6 }, make);
  for (const entries of [subject.entries.filter(({ kind }) => kind !== 'function'), subject.entries]) {
    await archive.explore(entries.flatMap((callee) => few(() => [drawer.call(callee)])));
  }
  await archive.explore(subject.examples.map(({ calls }) => calls));
  for (const type of [...archive.scenes.keys()]) {
    const cases = subject.membersOf(type).flatMap((member) => few(() => inScene(member, type, archive, drawer)));
    await archive.explore(cases);
  }
}

/** Searches until every line and branch of the target is reached by a good trial, or nothing improves. */
export async function explore(search: Search): Promise<void> {
  const { aim, archive, drawer } = search;
  const { random } = drawer;
  const solved = new Set<string>();
  let entering = archive.trials().filter(aim.isEnteredBy);
  for (let round = 0, idle = 0; round < MAX_ROUNDS && !search.isOutOfTime(); round++) {
    const open = openBranches(search, entering.length > 0);
    const lacksLine =
      !entering.some(({ grade }) => grade === 'good') ||
      aim.target.uncovered_lines.some((line) => archive.byLine.get(line)?.grade !== 'good');
    if (round >= MIN_ROUNDS && (idle >= PATIENCE[lacksLine ? 'line' : 'branch'] || (!lacksLine && open.length === 0)))
      break;
    const starts = startsOf(search);
    const solutions: Case[] = [];
    for (const { branch, distance, trial } of round % SOLVE_EVERY === 1 ? open : []) {
      if (distance > 1 && solved.size < solved.add(`${branch} ${distance}`).size) {
        solutions.push(...(await solveFor(branch, distance, trial, archive)));
      }
    }
    const next = (): Case | undefined =>
      random.firstOf([
        [5, () => maybe(random.pick(open), ({ trial, distance }) => variantOf(trial, search, distance))],
        [3, () => maybe(random.pick(entering), (trial) => variantOf(trial, search))],
        [3, () => random.pick(random.chance(0.8) && starts.near.length > 0 ? starts.near : starts.all)?.()],
      ]);
    const { trials, advanced } = await archive.explore([
      ...solutions,
      ...Array.from({ length: ROUND }, next).filter((calls) => !!calls),
    ]);
    idle = advanced ? 0 : idle + 1;
    entering = advanced ? archive.trials().filter(aim.isEnteredBy) : entering;
    if (entering.length < 20) entering.push(...trials.filter(aim.isEnteredBy));
  }
}

const maybe = <Item, Out>(item: Item | undefined, use: (item: Item) => Out): Out | undefined => item && use(item);

/** The nearest miss of each branch that no good trial takes. Until the target is entered, its callers' count too. */
function openBranches(
  { aim, archive }: Search,
  isEntered: boolean,
): { branch: number; trial: Trial; distance: number }[] {
  return archive.subject.branches.flatMap(({ line }, branch) => {
    const best = (isEntered ? aim.holds(line) : aim.isNear(line)) && archive.byBranch.get(branch);
    return best && (best.distance > 0 || best.trial.grade !== 'good') ? [{ ...best, branch }] : [];
  });
}

/** Ways to begin a case afresh. */
function startsOf({ aim, archive, drawer }: Search): Record<'near' | 'all', (() => Case)[]> {
  const { subject } = archive;
  const starts = [
    ...subject.entries.map((callee) => ({ callee, make: (): Case => [drawer.call(callee)] })),
    ...[...archive.scenes.keys()].flatMap((type) =>
      subject.membersOf(type).map((callee) => ({ callee, make: () => inScene(callee, type, archive, drawer) })),
    ),
  ];
  const where = (test: (line: number) => boolean): (() => Case)[] =>
    starts.filter(({ callee }) => test(subject.signatureOf(callee).line ?? 0)).map(({ make }) => make);
  const direct = where(aim.holds);
  return { near: direct.length > 0 ? direct : where(aim.isNear), all: starts.map(({ make }) => make) };
}

function inScene(member: Callee, type: string, archive: Archive, drawer: Drawer): Case {
  const { random } = drawer;
  const scenes = archive.scenes.get(type) ?? [];
  const scene =
    random.pick(random.chance(0.5) ? scenes.filter(({ calls }) => calls.length === 1) : []) ?? random.pick(scenes);
  return scene ? [...scene.calls, drawer.call(member, scene.on)] : [];
}

/** One to three changes: to the input, or to the sequence of calls. */
export function variantOf(trial: Trial, search: Search, distance?: number): Case | undefined {
  const { drawer } = search;
  const { random } = drawer;
  let calls = random.chance(trial.grade === 'unusable' ? 0.5 : 0.2) ? withAnotherCall(trial, search) : undefined;
  for (let changes = calls ? 0 : 1; changes > 0 || random.chance(0.3); changes--) {
    calls = varyInput(calls ?? trial.calls, trial.outcome, drawer, distance) ?? calls;
  }
  return calls;
}

/** A call on one of the case's objects: before the last call to set the scene, or after it to see what it did. */
function withAnotherCall({ calls, outcome }: Trial, { archive, drawer }: Search): Case | undefined {
  const { random } = drawer;
  const last = lastCall(calls);
  const on = random.pick([last.on ?? 0, calls.length - 1]) as number;
  const type = outcome.steps[on]?.type;
  const member = type === undefined ? undefined : random.pick(archive.subject.membersOf(type));
  if (!member || calls.length >= MAX_CALLS) return undefined;
  const repeated = random.chance(0.3) && random.pick(calls.filter((call) => call.on === on));
  const added = repeated || drawer.call(member, on);
  // A key that one call stores is the key that the next should ask for.
  const [shared] = last.args;
  const sharesKey = shared && added.args[0]?.kind === shared.kind && random.chance(0.5);
  const call = sharesKey ? { ...added, args: added.args.with(0, shared) } : added;
  return on < calls.length - 1 && random.chance(0.6) ? calls.toSpliced(-1, 0, call) : [...calls, call];
}
