// Runs tests in the scratch copy, with its production files as they are or changed.
import fs from 'node:fs';
import { isUtf8 } from 'node:buffer';
import type { SuiteRun } from '../../runners/result.ts';
import type { RunRequest, Suite } from '../../runners/runner.ts';
import type { Backup } from '../../runners/scratch/restore.ts';
import type { Scratch } from '../../runners/scratch/scratch.ts';
import type { Warmth } from '../../runners/warm/hosts.ts';
import { WarmSuite } from '../../runners/warm/warm-suite.ts';
import { HealError } from '../../system/errors.ts';
import type { KnownRuns } from './known-runs.ts';
import { placeIn, rewrite } from './rewrite.ts';

/** A production file with another text. */
export interface Variant {
  file: string;
  text: string;
}

/** `isUnbuilt` says that `tests.setup` failed. */
export type TimedRun = SuiteRun & { ms: number; isFirst?: boolean; isUnbuilt?: boolean };

const NOT_BUILT: TimedRun = { outcome: 'no_results', tests: [], loadErrors: [], output: '', ms: 0 };

export class Bench {
  readonly scratch: Scratch;
  readonly suite: Suite;
  readonly runner: WarmSuite;
  private readonly originals = new Map<string, Buffer>();
  private shown = new Map<string, string>();
  private buildFailure: string | undefined;
  private backup: Backup | undefined;
  private readonly known: KnownRuns | undefined;

  /** What is `lent` comes from earlier proofs, and outlasts the bench. */
  constructor(scratch: Scratch, suite: Suite, lent?: { runner: WarmSuite; known: KnownRuns }) {
    this.scratch = scratch;
    this.suite = suite;
    this.runner = lent?.runner ?? new WarmSuite(scratch, suite);
    this.known = lent?.known;
    // A warm runner cannot know which files a build has rewritten.
    if (scratch.hasSetup) this.runner.cool();
  }

  /** The file's text as the bench found it. */
  textOf(file: string): string {
    const bytes = this.originalOf(file);
    return bytes.toString(encodingFor(bytes));
  }

  /** A variant that `tests.setup` cannot build, or that deletes the copy's files, gives no results. */
  async run(
    given: Variant | Variant[] | undefined,
    request: RunRequest,
    warmth: Warmth = 'isolated',
  ): Promise<TimedRun> {
    const variants = [given ?? []].flat();
    await this.show(variants);
    if (this.buildFailure !== undefined) return { ...NOT_BUILT, output: this.buildFailure, isUnbuilt: true };
    if (variants.length === 0) return this.runner.run(request, warmth);
    const run = await this.runner.run({ ...request, purpose: 'mutant' }, warmth);
    if (this.backup?.isWhole() !== false) return run;
    this.runner.close();
    await this.backup.restore();
    this.shown.clear();
    for (const [file, bytes] of this.originals) this.write(file, bytes);
    await this.scratch.build();
    return NOT_BUILT;
  }

  /** The same for a question about the existing tests, whose answer an earlier proof may have had. */
  recall(variant: Variant | undefined, request: RunRequest, warmth: Warmth = 'isolated'): Promise<TimedRun> {
    // A run of some files on the unchanged code gives the time that their mutants get, in this process.
    const restsOnProcess = variant ? warmth === 'reused' && this.runner.serves('isolated') : Boolean(request.files);
    const start = (files: RunRequest['files']): Promise<TimedRun> => this.run(variant, { ...request, files }, warmth);
    return this.known?.ask({ variant, request, warmth, restsOnProcess }, start) ?? start(request.files);
  }

  /** State that the runner's process has gathered fails tests. */
  distrustProcess(): void {
    this.known?.forgetProcess();
  }

  /** Leaves the copy as it was found. */
  async close(): Promise<void> {
    if (!this.known || this.scratch.confinement.turns.isCrowded) this.runner.close();
    await this.show([]);
    this.backup?.discard();
    this.backup = undefined;
  }

  private async show(variants: Variant[]): Promise<void> {
    const { shown } = this;
    const changed = variants.filter(({ file, text }) => shown.get(file) !== text);
    if (changed.length === 0 && shown.size === variants.length) return;
    if (variants.length > 0) this.backup ??= this.scratch.backUp();
    this.shown = new Map(variants.map(({ file, text }) => [file, text]));
    for (const file of shown.keys()) if (!this.shown.has(file)) this.write(file, this.originalOf(file));
    for (const { file, text } of changed) this.write(file, Buffer.from(text, encodingFor(this.originalOf(file))));
    const failure = await this.scratch.build(variants.length > 0);
    this.buildFailure = failure;
    if (failure === undefined || variants.length > 0) return;
    throw new HealError('setup_failed', `tests.setup failed when it ran again.\n${failure}`, 'Make it safe to repeat.');
  }

  private originalOf(file: string): Buffer {
    const bytes = this.originals.get(file) ?? fs.readFileSync(placeIn(this.scratch.root, file));
    this.originals.set(file, bytes);
    return bytes;
  }

  private write(file: string, bytes: Buffer): void {
    const place = placeIn(this.scratch.root, file);
    rewrite(place, bytes);
    this.runner.changed(place);
  }
}

/** `latin1` carries any other bytes through a string unharmed. */
function encodingFor(bytes: Buffer): BufferEncoding {
  return isUtf8(bytes) ? 'utf8' : 'latin1';
}
