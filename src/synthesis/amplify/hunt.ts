// Tries the drafts that come to a fault against it, and chooses the few that notice the most.
import { groupBy } from '../../system/collections.ts';
import type { Mutant } from '../../verify/mutants/mutants.ts';
import { keyOf } from '../model/values.ts';
import { factsIn, holdsIn, verdictAgainst } from './facts.ts';
import { comesTo } from './faults.ts';
import { type Finalist, soundIn } from './finalists.ts';
import type { Probe } from './probe.ts';
import type { Recording } from './recording.ts';
import type { Rig } from './rig.ts';
import { jobFor, type Quest } from './search.ts';

interface Quarry {
  quest: Quest;
  fault: Mutant;
  /** The drafts that have not been tried against it, the likeliest first. */
  untried: Probe[];
  noticedBy: Probe[];
}

/** How many drafts each open fault meets in each start of the runner. */
const ROUNDS = [4, 20];
const MAX_FAULTS = 24;
/** For one target in one round. */
const BATCH_MS = 7000;

export class Hunt {
  private readonly rig: Rig;
  private readonly isFleeting: (text: string) => boolean;
  private quarries: Quarry[] = [];
  /** Each draft's second run, without which a clock's value would seem to notice every fault. */
  private readonly again = new Map<Probe, Recording | undefined>();

  constructor(rig: Rig, isFleeting: (text: string) => boolean) {
    this.rig = rig;
    this.isFleeting = isFleeting;
  }

  async run(quests: Quest[], isOutOfTime: () => boolean): Promise<void> {
    this.quarries = quests.flatMap((quest) => {
      const sound = soundIn(quest);
      const all = quest.faults.map((fault) => ({ quest, fault, untried: this.draftsFor(fault, sound), noticedBy: [] }));
      return all.filter(({ untried }) => untried.length > 0).slice(0, MAX_FAULTS);
    });
    for (const [round, count] of ROUNDS.entries()) {
      const open = this.quarries.filter(({ untried, noticedBy }) => untried.length > 0 && noticedBy.length === 0);
      if (open.length === 0 || (round > 0 && isOutOfTime())) return;
      await this.tryOn(open, count);
    }
  }

  /** Each notices the most faults that none before it does. */
  finalistsOf(quest: Quest): Finalist[] {
    const sound = soundIn(quest);
    const finalists: Finalist[] = [];
    let open = this.quarries.filter((quarry) => quarry.quest === quest && quarry.noticedBy.length > 0);
    while (open.length > 0) {
      const gains = sound.map((probe) => ({ probe, won: open.filter(({ noticedBy }) => noticedBy.includes(probe)) }));
      const { probe, won } = gains.reduce((best, each) => (each.won.length > best.won.length ? each : best));
      const noticed = won.map(({ fault }) => fault);
      const faults = [...new Set([...noticed, ...quest.faults.filter((fault) => comesTo(probe, fault))])].slice(
        0,
        MAX_FAULTS,
      );
      finalists.push({ quest, probe, lines: [...new Set(noticed.map(({ line }) => line))], faults });
      open = open.filter((quarry) => !won.includes(quarry));
    }
    return finalists;
  }

  /** Drafts that take the same branches on its line are likely to fare alike, so each way gets a turn first. */
  private draftsFor(fault: Mutant, sound: Probe[]): Probe[] {
    const wayOf = ({ branches }: Probe): string =>
      keyOf(branches.filter((id) => this.rig.branches[id]?.line === fault.line).sort());
    const coming = sound.filter((probe) => comesTo(probe, fault));
    return inTurns([...groupBy(coming, wayOf).values()]);
  }

  private async tryOn(open: Quarry[], count: number): Promise<void> {
    const pairs = inTurns(open.map((quarry) => quarry.untried.splice(0, count).map((probe) => ({ quarry, probe }))));
    const trials = pairs.flatMap((pair): (typeof pair & { mutant?: string })[] => {
      const isFirst = !this.again.has(pair.probe);
      if (isFirst) this.again.set(pair.probe, undefined);
      return [...(isFirst ? [pair] : []), { ...pair, mutant: pair.quarry.fault.id }];
    });
    const runs = await this.rig.run(
      trials.map(({ quarry, probe, mutant }) => ({ ...jobFor(probe.draft, probe.origin, quarry.quest.wants), mutant })),
      BATCH_MS * new Set(open.map(({ quest }) => quest)).size,
    );
    for (const [at, { quarry, probe, mutant }] of trials.entries()) {
      const run = runs[at];
      if (mutant === undefined) this.again.set(probe, run);
      else if (run && this.notices(probe, run)) quarry.noticedBy.push(probe);
    }
  }

  private notices(probe: Probe, mutated: Recording): boolean {
    const again = this.again.get(probe);
    if (again?.ending !== probe.recording.ending) return false;
    const steady = factsIn(probe.recording, this.isFleeting).filter((fact) => holdsIn(again, fact));
    return verdictAgainst(again, steady, [mutated], undefined) !== undefined;
  }
}

/** The first of each list, then the second of each, and so on. */
const inTurns = <Item>(lists: Item[][]): Item[] =>
  lists
    .flatMap((list) => list.map((item, rank) => ({ item, rank })))
    .sort((one, other) => one.rank - other.rank)
    .map(({ item }) => item);
