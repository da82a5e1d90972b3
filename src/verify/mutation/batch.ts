// Some files' mutants against one suite: built once, recorded once, and each asked of the tests that reach it.
import { brokenFilesOf, sourcesInDoubt } from '../../runners/measurement.ts';
import { groupBy, memoize } from '../../system/collections.ts';
import { type Mutant, applyMutant } from '../mutants/mutants.ts';
import type { Variant } from '../proof/bench.ts';
import { gistOf } from '../proof/stability.ts';
import { type Answer, type Fault, Inquiry } from './inquiry.ts';
import type { Lab } from './lab.ts';
import { type Reach, joined, openReach } from './reach.ts';
import { type Ground, type Recording, narrow, record, variantsOf } from './record.ts';
import { Schemata, siteNumberOf } from './schemata.ts';
import type { Candidate, SourceUnderTest, Verdict } from './subject.ts';
import { whyUnasked } from './unloaded.ts';

/** A process that mutants share is checked after so many, and only then do their verdicts count. */
const CHUNK = 25;
const CHUNK_MS = 10_000;

export class Batch {
  private readonly lab: Lab;
  private readonly builds: Map<SourceUnderTest, Schemata>;
  private readonly recording: Recording;
  /** Why nothing can be said of a fault that no test is seen to notice, by source file. */
  private readonly doubts: Map<string, string>;
  /** The files that tests load and that could not say so. */
  private readonly mute: Set<SourceUnderTest>;
  private readonly lastKillers = new Map<string, string>();
  private readonly switching = memoize(({ bench, board }: Ground) => {
    return new Inquiry(bench, board, this.recording.prior, variantsOf([...this.builds.values()], board));
  });
  private readonly rewriting = memoize(({ bench, board }: Ground) => new Inquiry(bench, board, this.lab.prior));

  private constructor(
    lab: Lab,
    builds: Batch['builds'],
    recording: Recording,
    doubts: Batch['doubts'],
    mute: Batch['mute'],
  ) {
    this.lab = lab;
    this.builds = builds;
    this.recording = recording;
    this.doubts = doubts;
    this.mute = mute;
  }

  static async open(lab: Lab, sources: SourceUnderTest[]): Promise<Batch> {
    let sites = 0;
    const builds = new Map(sources.map((each) => [each, new Schemata(each.source, each.mutants, () => ++sites)]));
    const recording = await record(lab.first, [...builds.values()]);
    await narrow(lab.first, [...builds.values()], recording);
    const silent = sources.filter((each) => {
      const isUnannounced = each.source.rules.schemata?.announcesLoad && !recording.reach.loaded.has(each.source.path);
      return builds.get(each)?.isEmpty || isUnannounced;
    });
    const { mute, doubts } = await whyUnasked(lab, silent);
    const { bench, plain } = lab.first;
    const paths = sources.map(({ source }) => source.path);
    for (const [file, broken] of await sourcesInDoubt(bench.scratch, bench.suite, brokenFilesOf(plain), paths))
      doubts.set(file, `the tests in ${broken.file || 'the suite'} cannot run: ${gistOf(broken.cause)}`);
    return new Batch(lab, builds, recording, doubts, mute);
  }

  /** Undefined where no test comes to it. */
  reachOf({ owner, mutant, symbol }: Candidate): Reach | undefined {
    const number = this.builds.get(owner)?.numberOf(mutant);
    if (number === undefined || this.mute.has(owner)) return this.reachOfFunctions(owner, [symbol]);
    const reach = this.recording.reach.bySite.get(siteNumberOf(number));
    // A module loads once, in whichever test is first to need it.
    const isShared = symbol === null && !owner.source.rules.schemata?.testsShareState;
    if (!reach || symbol !== null) return reach;
    return { ...joined([reach]), isOpen: reach.isOpen || (isShared && [...reach.files.values()].some(Boolean)) };
  }

  /** The whole test files that come to any of them. Null stands for the code outside functions. */
  reachOfFunctions(owner: SourceUnderTest, symbols: (string | null)[]): Reach | undefined {
    const build = this.builds.get(owner);
    if (this.mute.has(owner)) return openReach();
    if (build?.isEmpty) return undefined;
    const reaches = symbols.flatMap((symbol) => {
      const own = owner.mutants.filter((each) => owner.symbolOf(each) === symbol);
      const switched = own.filter((each) => build?.numberOf(each) !== undefined);
      const found = switched.flatMap((each) => this.reachOf({ owner, mutant: each, symbol }) ?? []);
      const entry = switched.some(({ kind }) => kind === 'body');
      // Without the switch at its entry, a function may run and come to none of the others.
      return symbol === null || (found.length === 0 && !entry) ? openReach() : found;
    });
    return reaches.length > 0 ? joined(reaches) : undefined;
  }

  /** Each verdict is handed over as soon as it is sure. */
  async judge(candidates: Candidate[], settle: (candidate: Candidate, verdict: Verdict) => void): Promise<void> {
    const rewritten = new Map<Candidate, Reach>();
    const conclude = (candidate: Candidate, answer: Answer | undefined, reach: Reach | undefined): void =>
      settle(candidate, this.verdictOn(candidate.owner, answer, reach));
    const first = (candidate: Candidate, answer?: Answer, reach?: Reach): void => {
      const isMissed = !answer || answer.status === 'survived';
      if (answer?.status === 'unseen' && reach) rewritten.set(candidate, joined([reach]));
      else if (isMissed && this.recording.blind.length > 0) rewritten.set(candidate, this.blindReach());
      else conclude(candidate, answer, reach);
    };
    const switched = candidates.flatMap((candidate) => {
      const reach = this.reachOf(candidate);
      const number = this.mute.has(candidate.owner)
        ? undefined
        : this.builds.get(candidate.owner)?.numberOf(candidate.mutant);
      if (!reach) first(candidate);
      else if (number === undefined) rewritten.set(candidate, reach);
      else return { candidate, reach, number };
      return [];
    });
    // Those that need the code loaded anew go last, as they need another kind of process.
    const chunks = [...groupBy(switched, ({ reach }) => reach.isStatic)]
      .sort(([a], [b]) => +a - +b)
      .flatMap(([, own]) => chunksOf(own));
    await this.lab.share(chunks, (chunk, ground) =>
      this.askEach(
        this.switching(ground),
        chunk,
        (each) => this.faultOf(each.candidate, each.number, each.reach),
        (each, answer) => first(each.candidate, answer, each.reach),
      ),
    );
    await this.lab.share([...rewritten], async ([candidate, reach], ground) => {
      const answer = await this.rewriting(ground).ask(this.faultOf(candidate, [variantOf(candidate)], reach));
      const own = this.reachOf(candidate);
      conclude(candidate, own || answer.status === 'killed' ? answer : undefined, own);
    });
  }

  /** For a change that is no mutant of these files' own. */
  async judgeChange(
    ground: Ground,
    variants: Variant[],
    owners: [SourceUnderTest, (string | null)[]][],
  ): Promise<Verdict> {
    const reaches = owners.flatMap(([owner, symbols]) => this.reachOfFunctions(owner, symbols) ?? []);
    const reach = joined([...reaches, this.blindReach()]);
    const leads = owners.flatMap(([owner]) => owner.near);
    const fault = { shown: variants, reach, leads, isRemembered: true, mayHang: false };
    const answer = reach.isOpen || reach.files.size > 0 ? await this.rewriting(ground).ask(fault) : undefined;
    const doubted = owners.find(([owner]) => this.doubts.has(owner.source.path)) ?? owners[0];
    return this.verdictOn(doubted?.[0], answer, reach);
  }

  private async askEach<Item>(
    inquiry: Inquiry,
    items: Item[],
    faultOf: (item: Item) => Fault & { home: string },
    settle: (item: Item, answer: Answer) => void,
  ): Promise<void> {
    const waiting = [...items];
    for (let size = CHUNK; waiting.length > 0;) {
      const answers = new Map<Item, Answer>();
      const deadline = performance.now() + CHUNK_MS;
      for (const item of waiting.slice(0, size)) {
        const fault = faultOf(item);
        const answer = await inquiry.ask(fault);
        if (answer.status === 'killed') this.lastKillers.set(fault.home, answer.killer.file);
        answers.set(item, answer);
        if (performance.now() > deadline) break;
      }
      // Alone in a new process, a mutant can only have spoilt it for those after it.
      if (!(await inquiry.isStillSound()) && size > 1) size = 1;
      else for (const item of waiting.splice(0, answers.size)) settle(item, answers.get(item) as Answer);
    }
  }

  private faultOf({ owner, mutant, symbol }: Candidate, shown: Fault['shown'], reach: Reach): Fault & { home: string } {
    const home = `${owner.source.path}:${symbol}`;
    const leads = [this.lastKillers.get(home) ?? [], owner.near].flat();
    const isRemembered = Boolean(owner.source.rules.schemata?.testsShareState) || owner.remembers(symbol);
    return { shown, reach, leads, isRemembered, mayHang: mutant.mayHang, home };
  }

  private blindReach(): Reach {
    return { files: new Map(this.recording.blind.map((file) => [file, undefined])), isOpen: false, isStatic: true };
  }

  private verdictOn(owner: SourceUnderTest | undefined, answer: Answer | undefined, reach: Reach | undefined): Verdict {
    const tests = reach?.isOpen ? null : [...(reach?.files.keys() ?? [])];
    if (answer?.status === 'killed') return { status: 'killed', killer: answer.killer, tests, run: answer.run };
    if (answer?.status === 'timeout' || answer?.status === 'unviable') return { status: answer.status, tests };
    const doubt =
      answer?.status === 'unsure'
        ? 'the tests that reach it do not pass steadily'
        : this.doubts.get(owner?.source.path ?? '');
    if (doubt !== undefined) return { status: 'not_run', tests, reason: doubt };
    return { status: answer ? 'survived' : 'not_covered', tests };
  }
}

function variantOf({ owner: { source }, mutant }: { owner: SourceUnderTest; mutant: Mutant }): Variant {
  return { file: source.path, text: applyMutant(source.root.tree.text, mutant) };
}

function chunksOf<Item>(items: Item[]): Item[][] {
  return [...groupBy(items.entries(), ([at]) => Math.floor(at / CHUNK)).values()].map((own) =>
    own.map(([, item]) => item),
  );
}
