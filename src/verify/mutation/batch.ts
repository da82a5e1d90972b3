// Some files' mutants against one suite: built once, recorded once, and each asked of the tests that reach it.
import type { TextRange } from '../../languages/edits/term.ts';
import { brokenFilesOf, sourcesInDoubt } from '../../runners/measurement.ts';
import { groupBy, memoize, memoizeWeakly, once } from '../../system/collections.ts';
import { applyMutant } from '../mutants/mutants.ts';
import { gistOf } from '../proof/stability.ts';
import { type Answer, type Fault, Inquiry } from './inquiry.ts';
import type { Ground, Lab } from './lab.ts';
import { Locator } from './locator.ts';
import type { Prior } from './prior.ts';
import { type Reach, joined, wholeFiles } from './reach.ts';
import { type Recording, narrow, record, variantsOf } from './record.ts';
import { Schemata } from './schemata.ts';
import type { Candidate, SourceUnderTest, Verdict } from './subject.ts';
import { whyUnasked } from './unloaded.ts';

/** A process that mutants share is checked after so many, and only then do their verdicts count. */
const CHUNK = 25;
const CHUNK_MS = 10_000;
/** Where each run compiles, every switch costs time whether it is on or not. */
const PER_BUILD = 100;

interface Preparation {
  lab: Lab;
  builds: Map<SourceUnderTest, Schemata>;
  recording: Recording;
  locator: Locator;
  /** Of the suite on the files as they are. */
  prior: Prior;
  /** Why nothing can be said of a fault that no test is seen to notice, by source file. */
  doubts: Map<string, string>;
}

interface Switched<Item> {
  item: Item;
  number: number;
  reach: Reach;
}

export class Batch {
  private readonly prepared: Preparation;
  private readonly lastKillers = new Map<string, string>();
  private readonly switching = memoize(({ bench, board }: Ground) => ({
    inquiry: new Inquiry(bench, board, this.prepared.recording.prior),
    all: once(() => variantsOf([...this.prepared.builds.values()], board)),
    only: memoizeWeakly((part: Switched<Candidate>[]) => {
      const build = this.prepared.builds.get(part[0]?.item.owner as SourceUnderTest) as Schemata;
      return [
        build.variantFor(
          board,
          part.map(({ item }) => item.mutant),
        ),
      ];
    }),
  }));
  private readonly rewriting = memoize(({ bench, board }: Ground) => new Inquiry(bench, board, this.prepared.prior));

  private constructor(prepared: Preparation) {
    this.prepared = prepared;
  }

  static async open(lab: Lab, sources: SourceUnderTest[]): Promise<Batch> {
    let sites = 0;
    const builds = new Map(sources.map((each) => [each, new Schemata(each.source, each.mutants, () => ++sites)]));
    const recording = await record(lab, [...builds.values()]);
    const silent = sources.filter((each) => {
      const isUnannounced = each.source.rules.schemata?.announcesLoad && !recording.reach.loaded.has(each.source.path);
      return builds.get(each)?.isEmpty || isUnannounced;
    });
    const { mute, doubts } = await whyUnasked(lab, silent);
    const { bench } = lab.first;
    const { run, prior } = await lab.baseline.get();
    const paths = sources.map(({ source }) => source.path);
    for (const [file, broken] of await sourcesInDoubt(bench.scratch, bench.suite, brokenFilesOf(run), paths))
      doubts.set(file, `the tests in ${broken.file || 'the suite'} cannot run: ${gistOf(broken.cause)}`);
    const locator = new Locator(bench, builds, recording, mute);
    return new Batch({ lab, builds, recording, locator, prior, doubts });
  }

  /** Undefined where no test comes to it. */
  reachOf({ owner, mutant }: Candidate): Reach | undefined {
    return this.prepared.locator.ofMutant(owner, mutant);
  }

  /** Each verdict is handed over as soon as it is sure. */
  async judge<Item extends Candidate>(items: Item[], settle: (item: Item, verdict: Verdict) => void): Promise<void> {
    const { lab, recording, locator } = this.prepared;
    const builds = [...this.prepared.builds.values()];
    await narrow(lab.first, builds, recording, items.filter((item) => this.reachOf(item)?.isOpen).length);
    const rewritten = new Map<Item, Reach>();
    const blind = joined([wholeFiles(recording.blind)]);
    const hear = (item: Item, answer?: Answer, reach?: Reach): void => {
      const failing = answer?.status === 'killed' ? undefined : locator.failingFileFor(item.owner, item.mutant);
      if (failing) {
        const reason = `only a test in ${failing} runs that code, and it fails without any fault`;
        settle(item, { status: 'not_run', tests: [failing], reason });
      } else if (answer?.status === 'unseen' && reach)
        rewritten.set(item, { ...wholeFiles(reach.files.keys()), isOpen: reach.isOpen });
      else if (blind && (!answer || answer.status === 'survived')) rewritten.set(item, blind);
      else settle(item, this.verdictOn([item.owner], answer, reach));
    };
    const switched: Switched<Item>[] = [];
    for (const item of items) {
      const [reach, number] = [this.reachOf(item), locator.numberOf(item.owner, item.mutant)];
      if (!reach) hear(item);
      else if (number === undefined) rewritten.set(item, joined([reach, blind]) ?? reach);
      else switched.push({ item, reach, number });
    }
    const isByFile =
      !lab.first.bench.scratch.hasSetup && builds.every(({ source }) => source.rules.schemata?.compilesEachRun);
    const parts = isByFile ? byFile(switched).flatMap((own) => chunksOf(own, PER_BUILD)) : [switched];
    const chunks = parts.flatMap((part) => chunksOf(part, CHUNK).map((chunk) => ({ part, chunk })));
    await lab.share(chunks, ({ part, chunk }, ground) => {
      const { inquiry, all, only } = this.switching(ground);
      inquiry.ground = isByFile ? only(part) : all();
      return this.askEach(inquiry, chunk, hear);
    });
    await lab.share([...rewritten], async ([item, reach], ground) => {
      const { path: file, root } = item.owner.source;
      const variants = [{ file, text: applyMutant(root.tree.text, item.mutant) }];
      const answer = await this.rewriting(ground).ask(this.faultOf(item, variants, reach));
      const own = this.reachOf(item);
      settle(
        item,
        this.verdictOn([item.owner], own || answer.status === 'killed' ? answer : undefined, joined([own, blind])),
      );
    });
  }

  /** For a change that is no mutant: some files with other texts. */
  async judgeChange(
    ground: Ground,
    parts: { owner: SourceUnderTest; text: string; edits: TextRange[] }[],
  ): Promise<Verdict> {
    const { locator, recording } = this.prepared;
    const owners = parts.map(({ owner }) => owner);
    const reaches = parts.flatMap(({ owner, edits }) => edits.map((edit) => locator.ofEdit(owner, edit)));
    const reach = joined([...reaches, wholeFiles(recording.blind)]);
    const shown = parts.map(({ owner, text }) => ({ file: owner.source.path, text }));
    const terms = { shown, leads: owners.flatMap(({ near }) => near), isRemembered: true, mayHang: false };
    return this.verdictOn(owners, reach && (await this.rewriting(ground).ask({ ...terms, reach })), reach);
  }

  private async askEach<Item extends Candidate>(
    inquiry: Inquiry,
    chunk: Switched<Item>[],
    hear: (item: Item, answer: Answer, reach: Reach) => void,
  ): Promise<void> {
    const waiting = [...chunk];
    for (let size = CHUNK; waiting.length > 0;) {
      const answers: Answer[] = [];
      const deadline = performance.now() + CHUNK_MS;
      for (const { item, number, reach } of waiting.slice(0, size)) {
        const answer = await inquiry.ask(this.faultOf(item, number, reach));
        if (answer.status === 'killed') this.lastKillers.set(homeOf(item), answer.killer.file);
        answers.push(answer);
        if (performance.now() > deadline) break;
      }
      // Alone in a new process, a mutant can only have spoilt it for those after it.
      if (!(await inquiry.isStillSound()) && size > 1) size = 1;
      else waiting.splice(0, answers.length).forEach(({ item, reach }, at) => hear(item, answers[at] as Answer, reach));
    }
  }

  private faultOf(candidate: Candidate, shown: Fault['shown'], reach: Reach): Fault {
    const { owner, mutant, symbol } = candidate;
    const leads = [this.lastKillers.get(homeOf(candidate)) ?? [], owner.near].flat();
    const isRemembered = Boolean(owner.source.rules.schemata?.testsShareState) || owner.remembers(symbol);
    return { shown, reach, leads, isRemembered, mayHang: mutant.mayHang };
  }

  private verdictOn(owners: SourceUnderTest[], answer: Answer | undefined, reach: Reach | undefined): Verdict {
    const tests = reach?.isOpen ? null : [...(reach?.files.keys() ?? [])];
    if (answer?.status === 'killed') return { status: 'killed', killer: answer.killer, tests, run: answer.run };
    if (answer?.status === 'timeout' || answer?.status === 'unviable') return { status: answer.status, tests };
    if (answer?.status === 'unsure')
      return { status: 'not_run', tests, reason: 'the tests that reach it do not pass steadily' };
    const reason = owners.map(({ source }) => this.prepared.doubts.get(source.path)).find(Boolean);
    return reason ? { status: 'not_run', tests, reason } : { status: answer ? 'survived' : 'not_covered', tests };
  }
}

const homeOf = ({ owner, symbol }: Candidate): string => `${owner.source.path}:${symbol}`;

/** Gathers each file's mutants within spans that grow, so the first in order stay early and files seldom alternate. */
function byFile<Item extends Candidate>(items: Switched<Item>[]): Switched<Item>[][] {
  const spanOf = (at: number): number => Math.floor(Math.log2(1 + at / CHUNK) / 2);
  const groups = groupBy(items.entries(), ([at, { item }]) => `${spanOf(at)} ${item.owner.source.path}`);
  return [...groups.values()].map((own) => own.map(([, each]) => each));
}

function chunksOf<Item>(items: Item[], size: number): Item[][] {
  return [...groupBy(items.entries(), ([at]) => Math.floor(at / size)).values()].map((own) =>
    own.map(([, item]) => item),
  );
}
