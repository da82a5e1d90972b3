// Runs many candidates in one process of the project's own runner, confined, against the target's file with probes.
import fs from 'node:fs';
import path from 'node:path';
import type { ParsedFile } from '../../languages/parse.ts';
import type { Failure } from '../../runners/result.ts';
import { escapeRegExp } from '../../system/wording.ts';
import type { Suite } from '../../runners/runner.ts';
import type { Scratch } from '../../runners/scratch/scratch.ts';
import { unlessThrown } from '../../system/errors.ts';
import { readBytesIfPresent, readTextOrEmpty } from '../../system/files.ts';
import type { Mutant } from '../../verify/mutants/mutants.ts';
import { Bench, type Variant } from '../../verify/proof/bench.ts';
import { placeIn, rewrite } from '../../verify/proof/rewrite.ts';
import { gistOf } from '../../verify/proof/stability.ts';
import type { Branch } from '../model/subject.ts';
import { keyOf } from '../model/values.ts';
import { byFileOf, type Draft } from './draft.ts';
import type { Amplifier } from './language.ts';
import type { LogLine, Orders, Recording } from './recording.ts';

export interface Job extends Omit<Orders, 'id' | 'log' | 'batchMs' | 'wallMs'> {
  draft: Draft;
}

/** What one start of the runner gave, with candidates by their ids. */
interface Start {
  lines: LogLine[];
  unloadable: number[];
  failed: [id: number, message: string][];
}

/** In a candidate's name. */
const CANDIDATE = /heal[ _](\d+)/;
/** For the runner's start, beyond the time that the candidates get. */
const START_MS = 45_000;
const MAX_STARTS = 3;
const WITH_FIXTURES = 4;

export class Rig {
  branches: Branch[] = [];
  /** The hosts and sockets that confinement kept the last run from. */
  refusals: string[] = [];
  /** The runner's own words, when a run recorded nothing. */
  trouble = '';
  private readonly language: Amplifier;
  private readonly bench: Bench;
  private readonly variant: Variant;
  private readonly log: string;
  private readonly originals = new Map<string, Buffer | undefined>();

  constructor(language: Amplifier, file: ParsedFile, mutants: Mutant[], scratch: Scratch, suite: Suite) {
    this.language = language;
    this.bench = new Bench(scratch, suite);
    scratch.sandbox.watchReads([]);
    this.log = path.join(fs.mkdtempSync(path.join(scratch.cache, 'recordings')), 'log');
    const { text, files } = language.instrument(mutants, this.log);
    this.variant = { file: file.path, text };
    for (const [name, content] of Object.entries(files)) this.write(name, content);
  }

  /** Undefined for a job that did not get its turn within `batchMs`. */
  async run(jobs: Job[], batchMs: number): Promise<(Recording | undefined)[]> {
    const recordings = new Map<number, Recording>();
    let waiting = [...jobs.keys()];
    for (let tries = 0; tries < MAX_STARTS && waiting.length > 0; tries++) {
      const { lines, unloadable, failed } = await this.start(
        waiting.map((id) => ({ ...(jobs[id] as Job), id, log: this.log, batchMs, wallMs: WITH_FIXTURES * batchMs })),
      );
      for (const line of lines) {
        if ('file' in line) this.branches = this.language.branchesOf(line.file);
        if (!('id' in line)) continue;
        recordings.set(line.id, agreed(recordings.get(line.id) ?? line, line));
      }
      // A candidate never fails by itself, so the suite's own hooks object to what it did.
      for (const [id, trouble] of failed) {
        const recording = recordings.get(id);
        if (recording && recording.ending !== 'blocked')
          recordings.set(id, { ...recording, ending: 'broken', trouble });
      }
      // One that does not compile, or that ended the process, took the turns of others.
      const culprits = lines.flatMap((line) =>
        'started' in line && !recordings.has(line.started) ? line.started : [],
      );
      culprits.push(...unloadable);
      waiting = culprits.length > 0 ? waiting.filter((id) => !recordings.has(id) && !culprits.includes(id)) : [];
    }
    return jobs.map(({ mutant }, id) => {
      const recording = recordings.get(id);
      return recording && { ...recording, mutant };
    });
  }

  /** The files outside the project and its tools that its runs read since the last call. Undefined if nobody can tell. */
  takeReads(): string[] | undefined {
    return this.bench.scratch.sandbox.takeReads();
  }

  /** From now on its runs miss these files. A runner that is warm has read them already. */
  hide(files: string[]): void {
    this.bench.runner.close();
    this.bench.scratch.sandbox.watchReads(files);
  }

  /** Leaves the copy as it was found. */
  async close(): Promise<void> {
    this.bench.scratch.sandbox.watchReads(undefined);
    await this.bench.close();
    for (const [file, bytes] of this.originals) {
      const place = placeIn(this.bench.scratch.root, file);
      if (bytes) rewrite(place, bytes);
      else fs.rmSync(place, { force: true });
    }
    fs.rmSync(path.dirname(this.log), { recursive: true, force: true });
  }

  private async start(jobs: (Job & Orders)[]): Promise<Start> {
    const texts = new Map<string, string>();
    const { language } = this;
    const byFile = byFileOf(jobs, ({ draft }) => draft.seed);
    for (const [file, own] of byFile) {
      const added = own.map(({ draft, ...orders }) => ({
        seed: draft.seed,
        text: language.candidateOf(draft, orders),
      }));
      const others = file.syntax.findTests(file.root).map(({ node }) => node);
      texts.set(file.path, language.compose(file, added, others, true));
      this.write(file.path, texts.get(file.path) as string);
    }
    fs.writeFileSync(this.log, '');
    const files = byFile.map(([file]) => file.path);
    const timeoutMs = START_MS + (jobs[0]?.wallMs ?? 0);
    const run = await this.bench.run(this.variant, { files, timeoutMs }, language.startsAnew ? 'fresh' : 'reused');
    this.refusals = run.refusals ?? [];
    const lines = readTextOrEmpty(this.log).split('\n');
    if (lines.length < 2) this.trouble = gistOf(run.loadErrors[0]?.failure.message ?? run.output);
    return {
      lines: lines.flatMap((line) => unlessThrown(() => JSON.parse(line) as LogLine) ?? []),
      unloadable: run.loadErrors.flatMap(({ file, failure }) => blamedIn(file, texts.get(file) ?? '', failure)),
      failed: run.tests.flatMap(({ name, failure }) =>
        failure && CANDIDATE.test(name) ? [[Number(CANDIDATE.exec(name)?.[1]), failure.message]] : [],
      ),
    };
  }

  private write(file: string, text: string): void {
    const place = placeIn(this.bench.scratch.root, file);
    if (!this.originals.has(file)) this.originals.set(file, readBytesIfPresent(place));
    // A runner that is warm has made its list of test files.
    if (!fs.existsSync(place)) this.bench.runner.close();
    rewrite(place, Buffer.from(text));
    this.bench.runner.changed(place);
  }
}

/** The candidates that hold the lines which a compiler names. */
function blamedIn(file: string, text: string, { line, message }: Failure): number[] {
  const named = message.matchAll(
    new RegExp(`${escapeRegExp(path.posix.basename(file))}(?::|", line | ?\\()(\\d+)`, 'g'),
  );
  return [line ?? 0, ...[...named].map(([, at]) => Number(at))].flatMap((at) => {
    const opening = text.split('\n', at).findLast((code) => CANDIDATE.test(code));
    return opening === undefined ? [] : Number(CANDIDATE.exec(opening)?.[1]);
  });
}

/** A suite may run one test in several settings, and an assertion has to hold in all. */
function agreed(one: Recording, other: Recording): Recording {
  if (one === other) return one;
  const seen = new Set(other.sightings.map(keyOf));
  const isAlike = one.ending === other.ending && keyOf(one.thrown) === keyOf(other.thrown);
  return {
    ...one,
    ending: isAlike ? one.ending : 'broken',
    trouble: one.trouble ?? other.trouble,
    traces: [...one.traces, ...other.traces],
    sightings: one.sightings.filter((sighting) => seen.has(keyOf(sighting))),
    reached: [...one.reached, ...other.reached],
    ms: one.ms + other.ms,
  };
}
