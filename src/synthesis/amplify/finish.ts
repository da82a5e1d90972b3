// From the finalists to the few that become tests: shrunk, tried against mutants and judged.
import type { Mutant } from '../../verify/mutants/mutants.ts';
import { keyOf, type Value } from '../model/values.ts';
import { type Draft, isEdited, textOf } from './draft.ts';
import { forDriven } from './driven.ts';
import { removableSteps, withoutSteps } from './edits/steps.ts';
import { type Fact, factsIn, holdsIn, showsAccident, type Verdict, verdictAgainst, verdictOn } from './facts.ts';
import { type Finalist, firstLineOf } from './finalists.ts';
import type { Foreign } from './foreign.ts';
import type { Amplifier } from './language.ts';
import { literalsIn, piecesOf } from './pieces.ts';
import { type Probe, probeOf } from './probe.ts';
import { isFilteredOut } from './query.ts';
import type { Recording } from './recording.ts';
import type { Job, Rig } from './rig.ts';
import { withScreen } from './screen.ts';
import { jobFor } from './search.ts';

/** `leads` are the ids of the mutants that it catches. */
export type Winner = Finalist & { verdict: Verdict; leads: string[] };

/** What keeps a text out of a test. */
interface Filters {
  isFleeting(text: string): boolean;
  /** Takes the files that the runs have read. */
  foreignOf(files: string[] | undefined): Foreign;
}

/** With its seed's run, its own second one, and those against mutants. */
interface Confirmed extends Finalist {
  before: Recording | undefined;
  again: Recording;
  mutated: Recording[];
}

const MAX_MUTANTS = 8;
/** Each is a word on a command line. */
const MAX_HIDDEN = 1000;
const BATCH_MS = 20_000;

export class Finisher {
  private readonly rig: Rig;
  private readonly language: Amplifier;
  private readonly mutants: Mutant[];
  private readonly filters: Filters;

  constructor(rig: Rig, language: Amplifier, mutants: Mutant[], filters: Filters) {
    this.rig = rig;
    this.language = language;
    this.mutants = mutants;
    this.filters = filters;
  }

  async finish(finalists: Finalist[]): Promise<Winner[]> {
    const shrunk = await this.shrink(
      finalists.map((finalist) => {
        const { probe, quest } = finalist;
        const draft = this.language.tidied?.(probe, quest.wants) ?? probe.draft;
        return { ...finalist, probe: { ...probe, draft } };
      }),
    );
    const plans = shrunk.map(({ finalist, drafts }): Job[] => {
      const { lines, probe, faults } = finalist;
      const mutants = faults ?? this.mutantsOn(lines).slice(0, MAX_MUTANTS);
      return [
        ...[probe.origin.draft, ...drafts].map((draft) => jobOf(finalist, draft)),
        ...mutants.map(({ id }) => ({ ...jobOf(finalist, probe.draft), mutant: id })),
      ];
    });
    const runs = await this.runEach(plans);
    const isRefused = this.rig.refusals.length > 0;
    const confirmed: Confirmed[] = [];
    for (const [at, { finalist, drafts }] of shrunk.entries()) {
      const [before, ...others] = runs[at] ?? [];
      const index = others
        .slice(0, drafts.length)
        .findIndex((run, each) => this.isAsGood(finalist, drafts[each] as Draft, run));
      const [draft, again] = [drafts[index], others[index]];
      if (!draft || !again || (isRefused && (await this.reachesOut(finalist)))) continue;
      const mutated = others.slice(drafts.length).filter((run) => run !== undefined);
      confirmed.push({ ...finalist, probe: { ...finalist.probe, draft }, before, again, mutated });
    }
    const foreign = this.filters.foreignOf(this.rig.takeReads());
    const bare = await this.runWithout(foreign.files ?? [], confirmed);
    const winners = confirmed.flatMap((finalist, at) => {
      const verdict = this.judge(finalist, bare[at], foreign);
      return verdict ? { ...finalist, verdict, leads: verdict.caught.flatMap(({ mutant }) => mutant ?? []) } : [];
    });
    return withoutSpares(winners);
  }

  /** One of each line in turn. */
  private mutantsOn(lines: number[]): Mutant[] {
    const own = this.mutants.filter(
      (mutant) => !mutant.mayHang && (lines.includes(mutant.line) || lines.includes(mutant.statementLine)),
    );
    const gapOf = ({ line, statementLine }: Mutant): number => (lines.includes(line) ? line : statementLine);
    const rankOf = (mutant: Mutant): number =>
      lines.indexOf(gapOf(mutant)) / lines.length +
      own.filter((other) => gapOf(other) === gapOf(mutant)).indexOf(mutant);
    return own.toSorted((one, other) => rankOf(one) - rankOf(other));
  }

  /** Each finalist's run while the `files` are hidden, if it ends the same without them. */
  private async runWithout(files: string[], finalists: Confirmed[]): Promise<(Recording | undefined)[]> {
    if (files.length === 0 || files.length > MAX_HIDDEN) return [];
    this.rig.hide(files);
    const runs = await this.runEach(finalists.map((finalist) => [jobOf(finalist, finalist.probe.draft)]));
    // Code that misses one file may find the same in another.
    if (this.rig.takeReads()?.length !== 0) return [];
    const endOf = (run: Recording | undefined): string => keyOf([run?.ending, run?.thrown]);
    return runs.map(([run], at) => (endOf(run) === endOf(finalists[at]?.again) ? run : undefined));
  }

  /** `bare` is its run without the user's own files. Where there is none, only the project's own words are stated. */
  private judge(finalist: Confirmed, bare: Recording | undefined, foreign: Foreign): Verdict | undefined {
    const { probe, before, again, mutated } = finalist;
    const [{ draft }, { wants }] = [probe, finalist.quest];
    const isUnfit = (text: string): boolean =>
      this.filters.isFleeting(withoutOwnIds(text, draft)) || foreign.isIn(text);
    const { message = '', fields } = again.thrown ?? {};
    if (isUnfit(firstLineOf(message)) || (fields && foreign.isIn(keyOf(fields)))) return undefined;
    if (!bare && foreign.mayBeIn([firstLineOf(message), fields])) return undefined;
    // An edit may have copied what the code compared its input with.
    if (foreign.isIn(textOf(draft)) || foreign.mayBeIn(this.literalsNewIn(probe))) return undefined;
    const isOwn = (fact: Fact): boolean => (bare ? holdsIn(bare, fact) : !foreign.mayBeIn(shownBy(fact)));
    const steady = factsIn(probe.recording, isUnfit).filter((fact) => holdsIn(again, fact) && isOwn(fact));
    const facts = withScreen(forDriven(steady, draft), probe, wants, [before, ...mutated], isUnfit);
    if (!finalist.faults) return verdictOn(again, facts, mutated, isNew(draft) ? undefined : before, wants.phrases);
    return verdictAgainst(again, facts, mutated, isEdited(draft) ? before : undefined);
  }

  private literalsNewIn({ draft, origin }: Probe): Value[] {
    const old = textOf(origin.draft);
    return piecesOf(draft, this.language)
      .flatMap(({ root }) => literalsIn(root, this.language.notation))
      .flatMap(({ node, value }) => (old.includes(node.text) ? [] : value));
  }

  /** For each finalist, its draft without the steps that it does not need: all of them, one, or none. */
  private async shrink(finalists: Finalist[]): Promise<{ finalist: Finalist; drafts: Draft[] }[]> {
    // A step that changes neither the way nor the ending may still be what makes a fault show.
    const indexes = finalists.map(({ probe, faults }) =>
      (probe.draft.seed.madeUp || faults ? [] : removableSteps(probe.draft, this.language))
        .filter((index) => !isFilteredOut(probe, index))
        .slice(0, 8),
    );
    const plans = finalists.map((finalist, at) =>
      (indexes[at] ?? []).map((index) => jobOf(finalist, withoutSteps(finalist.probe.draft, [index]))),
    );
    const runs = await this.runEach(plans);
    return finalists.map((finalist, at) => {
      const { draft } = finalist.probe;
      const needless = (indexes[at] ?? []).filter((_, each) =>
        this.isAsGood(finalist, plans[at]?.[each]?.draft as Draft, runs[at]?.[each]),
      );
      const cuts = needless.length > 1 ? [needless, needless.slice(0, 1)] : needless.map((index) => [index]);
      return { finalist, drafts: [...cuts.map((cut) => withoutSteps(draft, cut)), draft] };
    });
  }

  /** It takes the same way through the target's file, and ends the same. */
  private isAsGood({ probe }: Finalist, draft: Draft, run: Recording | undefined): boolean {
    const courseOf = ({ lines, recording }: Probe): string =>
      keyOf([
        lines.toSorted(),
        recording.ending,
        recording.thrown,
        recording.sightings.filter(({ sort }) => sort === 'status'),
      ]);
    const other = run && probeOf(draft, run, this.rig.branches, probe.origin);
    return other !== undefined && courseOf(other) === courseOf(probe) && !showsAccident(other.recording);
  }

  /** A library in C connects unseen by the recorder. What it was refused here, it would get in the user's run. */
  private async reachesOut(finalist: Finalist): Promise<boolean> {
    await this.rig.run([jobOf(finalist, finalist.probe.draft)], BATCH_MS);
    return this.rig.refusals.length > 0;
  }

  private async runEach(plans: Job[][]): Promise<(Recording | undefined)[][]> {
    const recordings = plans.flat().length > 0 ? await this.rig.run(plans.flat(), BATCH_MS) : [];
    return plans.map((jobs) => recordings.splice(0, jobs.length));
  }
}

/** One that is there for its faults goes if the others notice them all. Of two alike, the later goes. */
const withoutSpares = (winners: Winner[]): Winner[] =>
  winners.reduceRight((kept, winner) => {
    const others = kept.filter((other) => other !== winner);
    const isSpare = winner.faults && winner.leads.every((id) => others.some(({ leads }) => leads.includes(id)));
    return isSpare ? others : kept;
  }, winners);

/** What the run put into an assertion. The way to some state is made of the keys that it found. */
const shownBy = ({ sighting: { sort, expression, element }, path, value }: Fact): unknown[] => [
  sort === 'state' || sort === 'calls' ? expression.replace(/^[\w$]+/, '') : element?.label,
  path,
  value,
];

/** A driver's test as it was written. */
const isNew = (draft: Draft): boolean => draft.seed.madeUp !== undefined && !isEdited(draft);

/** An id that the test itself spells out stays as it is. */
const withoutOwnIds = (text: string, draft: Draft): string =>
  text.replace(/\b[\da-f]{8}-[\da-f-]{27}\b/g, (id) => (textOf(draft).includes(id) ? '' : id));

const jobOf = ({ probe, quest }: Finalist, draft: Draft): Job => jobFor(draft, probe.origin, quest.wants);
