// Finds the seeds that run each target of a file, then edits them round by round. One run of the runner serves a round.
import { linesOf } from '../../targets/target.ts';
import type { Mutant } from '../../verify/mutants/mutants.ts';
import { clausesOf, cutAt, type Draft, type Edit, enteredIn, type Seed, textOf } from './draft.ts';
import { editsOf } from './edits/edits.ts';
import { comesTo, faultsOf } from './faults.ts';
import { queryEdits } from './query.ts';
import { resetsFor } from './resets.ts';
import type { Amplifier } from './language.ts';
import { type Probe, probeOf } from './probe.ts';
import { isSound } from './recording.ts';
import type { Job, Rig } from './rig.ts';
import { siblingEdits } from './siblings.ts';
import type { Wants } from './wants.ts';

/** One target's part in the search. */
export interface Quest {
  wants: Wants;
  /** The mutants that the suite runs, and that a test should notice. */
  faults: Mutant[];
  /** Those that have not been run yet, the likeliest first. */
  seeds: Seed[];
  /** The seeds that enter it, or else those that run other code of its file. */
  starts: Probe[];
  /** The edited drafts that enter it. */
  found: Probe[];
  queue: (Edit & { origin: Probe['origin'] })[];
  /** The lines and branches of the target that any run has come to. */
  seen: Set<string>;
  /** A driver wrote a seed for it, whether or not that ran. */
  isDriven?: boolean;
}

const LOOPBACK = 'host loopback';
const SEEDS_AT_ONCE = 16;
const MAX_PARENTS = 5;
const MAX_EDITS = 3;
const ROUNDS = 4;
/** For one target in one round. */
const ROUND = { ms: 3500, least: 4, most: 70 };
/** A seed loses weight for each of these that it takes. */
const SLOW_MS = 800;
/** An edit of a draft that got further is more likely than another edit of a seed. */
const PROGRESS = 4;

export const questFor = (wants: Wants, seeds: Seed[], mutants: Mutant[]): Quest => ({
  wants,
  faults: faultsOf(wants.aim.target, mutants),
  seeds,
  starts: [],
  found: [],
  queue: [],
  seen: new Set(),
});

export const jobFor = (draft: Draft, { reached, ms }: Probe['origin'], { phrases }: Wants): Job => ({
  draft,
  phrases: [...new Set([...phrases, ...enteredIn(draft)])],
  allowed: reached,
  limitMs: 1500 + 4 * ms,
});

export class Search {
  private readonly rig: Rig;
  private readonly language: Amplifier;
  private readonly tried = new Set<string>();
  private readonly ran = new Map<Seed['test']['node'], Probe[]>();
  private readonly onlyFile: string | undefined;

  constructor(rig: Rig, language: Amplifier, onlyFile: string | undefined) {
    this.onlyFile = onlyFile;
    this.rig = rig;
    this.language = language;
  }

  async run(quests: Quest[], isOutOfTime: () => boolean): Promise<void> {
    const unentered = (): Quest[] => quests.filter((quest) => !quest.starts.some((probe) => enters(probe, quest)));
    // No test of the project's enters what the suite never runs, so those that run its siblings come second.
    const unrun = quests.filter(
      ({ wants, seeds }) => !isRunBySuite(wants) || this.language.isBestDriven?.(wants, seeds),
    );
    await this.drive(unrun);
    await this.sow(
      quests.filter((quest) => !quest.starts.some((probe) => enters(probe, quest) && isSound(probe.recording))),
    );
    // Slow seeds may have taken the turns of quick ones, which leave time for many more edits.
    const isQuick = ({ origin }: Probe): boolean => origin.ms < 2 * SLOW_MS;
    const wanting = quests.filter((quest) => !quest.starts.some((probe) => enters(probe, quest) && isQuick(probe)));
    await this.sow(
      wanting.filter(({ wants, starts }) => isRunBySuite(wants) && !starts.some(({ draft }) => draft.seed.madeUp)),
      3,
    );
    await this.drive(unentered().filter((quest) => !unrun.includes(quest)));
    for (const quest of quests) this.begin(quest);
    for (let round = 0; round < ROUNDS && !isOutOfTime(); round++) {
      const open = quests.filter((quest) => quest.queue.length > 0 && (round === 0 || !isDone(quest)));
      if (open.length === 0) break;
      const hasAdvanced = await this.edit(open);
      if (!hasAdvanced && round > 0) break;
    }
  }

  private async drive(quests: Quest[]): Promise<void> {
    const driven: Quest[] = [];
    for (const quest of quests) {
      const seeds = (await this.language.drive?.(quest.wants)) ?? [];
      quest.isDriven ||= seeds.length > 0;
      driven.push({ ...quest, seeds: seeds.filter(({ file }) => (this.onlyFile ?? file.path) === file.path) });
    }
    await this.sow(driven);
    for (const [at, quest] of quests.entries()) quest.starts = driven[at]?.starts ?? [];
  }

  /** Runs the next seeds without their assertions, and cuts each at the steps that run the target's file. */
  private async sow(quests: Quest[], batches = 1): Promise<void> {
    const dealt = quests.map((quest) => quest.seeds.splice(0, SEEDS_AT_ONCE * batches));
    const seeds = dealt.flat();
    const wholes = [...new Map(seeds.map((seed) => [seed.test.node, seed])).values()].flatMap((seed) => {
      const parts = this.ran.has(seed.test.node) ? undefined : this.language.dissect(seed.test);
      const last = parts?.steps.findLastIndex(({ act }) => act) ?? -1;
      const draft = parts && cutAt(seed, parts.heading, parts.steps, last);
      return draft ? { ...parts, draft: { ...draft, setUp: parts.steps.slice(0, last) } } : [];
    });
    if (wholes.length === 0) return;
    const jobs = wholes.map(({ draft }) => ({ draft, phrases: [], limitMs: 5000, allowed: draft.seed.mayReach }));
    const recordings = await this.rig.run(jobs, ROUND.ms * 2 * quests.length);
    for (const [at, { draft: whole, heading, steps }] of wholes.entries()) {
      const recording = recordings[at];
      if (!recording) continue;
      const entering = new Set(recording.reached.some(isRemote) ? [] : recording.traces.map(({ step }) => step));
      const probes = [...entering].flatMap((step) => {
        if (whole.seed.mayReach && (step < whole.setUp.length || !isSound(recording))) return [];
        const draft = cutAt(whole.seed, heading, steps, step);
        return draft ? probeOf(draft, recording, this.rig.branches, undefined, step) : [];
      });
      this.ran.set(whole.seed.test.node, probes);
    }
    this.putBack(
      quests,
      dealt,
      wholes.filter((_, at) => (recordings[at]?.ms ?? 0) >= 2 * SLOW_MS).map(({ draft }) => draft.seed),
    );
    const served = wholes.filter((_, at) => recordings[at]?.reached.includes(LOOPBACK));
    // A seed may ride on a connection that a test before it opened to the file's own server.
    for (const { draft, origin } of [...this.ran.values()].flat())
      if (served.some((whole) => whole.draft.seed.file === draft.seed.file))
        origin.reached = [...new Set([...origin.reached, LOOPBACK])];
    for (const quest of quests) {
      const all = [...this.ran.values()].flat();
      quest.starts = all.some((probe) => enters(probe, quest)) ? all.filter((probe) => enters(probe, quest)) : all;
    }
  }

  /** The seeds that did not get their turn come first next time, and the files of the `slow` ones not at all. */
  private putBack(quests: Quest[], dealt: Seed[][], slow: Seed[]): void {
    for (const [at, quest] of slow.length > 0 ? quests.entries() : [])
      quest.seeds = [...(dealt[at] ?? []), ...quest.seeds].filter(
        ({ test, file }) => !this.ran.has(test.node) && !slow.some((seed) => seed.file === file),
      );
  }

  private begin(quest: Quest): void {
    const { starts, wants } = quest;
    const entering = starts.filter((probe) => enters(probe, quest));
    for (const probe of entering) this.advances(probe, quest);
    // A driver's test is new as it stands.
    quest.found.push(...entering.filter(({ draft }) => draft.seed.mayReach));
    // A test that runs a fault may lack only an assertion.
    const atFaults = quest.faults.flatMap((fault) =>
      entering.filter((probe) => comesTo(probe, fault)).slice(0, MAX_PARENTS),
    );
    quest.queue.push(
      ...entering
        .filter((probe) => (probe.draft.seed.madeUp || atFaults.includes(probe)) && !probe.draft.seed.mayReach)
        .map(({ draft, origin }) => ({ draft, origin, says: '', weight: 99 })),
    );
    for (const [rank, probe] of parentsAmong(entering, quest).entries()) this.expand(probe, quest, -rank * 0.4);
    quest.queue.push(...queryEdits(entering, wants, this.language));
    if (entering.some((probe) => !probe.draft.seed.madeUp || isSound(probe.recording))) return;
    for (const probe of [...this.ran.values()].flat().filter(({ draft }) => !draft.seed.madeUp)) {
      const edits = siblingEdits(probe.draft, wants, this.language);
      quest.queue.push(...edits.map((edit) => ({ ...edit, origin: probe.origin })));
    }
  }

  private expand(probe: Probe, quest: Quest, bonus: number): void {
    if (clausesOf(probe.draft).length >= MAX_EDITS) return;
    for (const edit of editsOf(probe, quest.wants, this.language))
      quest.queue.push({
        ...edit,
        weight: edit.weight + bonus - Math.min(3, Math.floor(probe.origin.ms / SLOW_MS)),
        origin: probe.origin,
      });
  }

  /** Whether any draft got further. */
  private async edit(quests: Quest[]): Promise<boolean> {
    const batch = quests.flatMap((quest) => this.next(quest).map((edit, rank) => ({ ...edit, quest, rank })));
    batch.sort((one, other) => one.rank - other.rank);
    const jobs = batch.map(({ draft, origin, quest }) => jobFor(draft, origin, quest.wants));
    const recordings = await this.rig.run(jobs, ROUND.ms * 2 * quests.length);
    let hasAdvanced = false;
    for (const [at, { draft, origin, quest }] of batch.entries()) {
      const recording = recordings[at];
      const probe = recording && probeOf(draft, recording, this.rig.branches, origin);
      if (!probe || !enters(probe, quest)) continue;
      quest.found.push(probe);
      const resets = recording.ending === 'broken' ? resetsFor(probe, quest.wants, this.language) : [];
      quest.queue.push(...resets.map((edit) => ({ ...edit, origin })));
      hasAdvanced ||= resets.length > 0;
      if (recording.ending === 'broken' || !this.advances(probe, quest)) continue;
      hasAdvanced = true;
      this.expand(probe, quest, PROGRESS);
    }
    return hasAdvanced;
  }

  /** The likeliest untried edits that fit in a round. */
  private next(quest: Quest): Quest['queue'] {
    quest.queue.sort((one, other) => other.weight - one.weight);
    const taken: Quest['queue'] = [];
    for (let ms = 0; taken.length < ROUND.least || (taken.length < ROUND.most && ms < ROUND.ms);) {
      const edit = quest.queue.shift();
      if (!edit) break;
      const { draft, says, isFailure, isEmptying } = edit;
      const key = `${quest.wants.aim.target.target} ${draft.seed.test.suites.at(-1)?.name} ${textOf(draft)} ${draft.later.length}`;
      if (this.tried.size === this.tried.add(key).size) continue;
      taken.push({ ...edit, draft: { ...draft, edits: [...draft.edits, { says, isFailure, isEmptying }] } });
      ms += edit.origin.ms + 20;
    }
    return taken;
  }

  /** A crash that comes to a line leaves it open for a draft that ends well. */
  private advances({ lines, branches, recording }: Probe, { seen, wants: { aim, guards } }: Quest): boolean {
    const before = seen.size;
    const gaps = linesOf(aim.target);
    const isGuard = (line = 0): boolean => guards.some(({ node }) => node.line <= line && line <= node.endLine);
    const own = branches.filter((id) => isGuard(this.rig.branches[id]?.line));
    const marks = [
      ...lines.filter((line) => gaps.includes(line) || isGuard(line)).map((line) => `line ${line}`),
      ...own.map((id) => `branch ${id}`),
    ];
    for (const mark of marks) seen.add(mark);
    if (isSound(recording)) for (const mark of marks) seen.add(`well ${mark}`);
    return seen.size > before;
  }
}

const isRemote = (reached: string): boolean => reached.startsWith('host ') && reached !== LOOPBACK;

/** A function's first line also runs where it is only defined. */
const enters = ({ lines }: Probe, { wants: { aim } }: Quest): boolean => lines.some(aim.holds);

function isRunBySuite({ aim: { target }, node }: Wants): boolean {
  const neverRun = linesOf(target, 'line');
  const body = node.childForFieldName('body') ?? node;
  const [first] = body.namedChildren.filter(
    (part) => !/^(comment|string)$/.test(part.firstNamedChild?.type ?? part.type),
  );
  return first !== undefined && !neverRun.includes(first.line);
}

const isDone = ({ wants: { aim }, seen }: Quest): boolean => {
  const neverRun = linesOf(aim.target, 'line');
  return neverRun.length > 0 && neverRun.every((line) => seen.has(`well line ${line}`));
};

/** For each guard or fault the shortest seed that comes to it, and then the likeliest of the rest. */
function parentsAmong(probes: Probe[], { wants: { guards, calls }, faults }: Quest): Probe[] {
  const places = [
    ...guards.filter(({ isGap }) => isGap),
    ...calls.filter(({ handlers }) => handlers.length > 0).map(({ node }) => node),
    ...faults,
  ];
  const effortOf = ({ draft }: Probe): number => textOf(draft).length;
  const nearest = places.flatMap(({ line }) => {
    const coming = probes.filter(({ lines }) => lines.includes(line));
    return [...coming.slice(0, 1), ...coming.toSorted((one, other) => effortOf(one) - effortOf(other)).slice(0, 1)];
  });
  return [...new Set([...nearest, ...probes])].slice(
    0,
    Math.max(MAX_PARENTS, Math.min(new Set(nearest).size, 2 * MAX_PARENTS)),
  );
}
