// Runs tests in the scratch copy, with one production file as it is or changed.
import fs from 'node:fs';
import { isUtf8 } from 'node:buffer';
import type { SuiteRun } from '../../runners/result.ts';
import type { RunRequest, Suite } from '../../runners/runner.ts';
import type { Backup } from '../../runners/scratch/restore.ts';
import type { Scratch } from '../../runners/scratch/scratch.ts';
import type { Warmth } from '../../runners/warm/hosts.ts';
import { WarmSuite } from '../../runners/warm/warm-suite.ts';
import { HealError } from '../../system/errors.ts';
import { placeIn, rewrite } from './rewrite.ts';

/** A production file with another text. */
export interface Variant {
  file: string;
  text: string;
}

export type TimedRun = SuiteRun & { ms: number };

const NOT_BUILT: TimedRun = { outcome: 'no_results', tests: [], loadErrors: [], output: '', ms: 0 };

export class Bench {
  readonly scratch: Scratch;
  readonly suite: Suite;
  readonly runner: WarmSuite;
  private readonly originals = new Map<string, Buffer>();
  private shown: Variant | undefined;
  private builds = true;
  private backup: Backup | undefined;

  constructor(scratch: Scratch, suite: Suite) {
    this.scratch = scratch;
    this.suite = suite;
    this.runner = new WarmSuite(scratch, suite);
    // A warm runner cannot know which files a build has rewritten.
    if (scratch.hasSetup) this.runner.cool();
  }

  /** The file's text as the bench found it. */
  textOf(file: string): string {
    const bytes = this.originalOf(file);
    return bytes.toString(encodingFor(bytes));
  }

  /** A variant that `tests.setup` cannot build, or that deletes the copy's files, gives no results. */
  async run(variant: Variant | undefined, request: RunRequest, warmth: Warmth = 'isolated'): Promise<TimedRun> {
    await this.show(variant);
    if (!this.builds) return NOT_BUILT;
    if (!variant) return this.runner.run(request, warmth);
    const run = await this.runner.run({ ...request, purpose: 'mutant' }, warmth);
    if (this.backup?.isWhole() !== false) return run;
    this.runner.close();
    await this.backup.restore();
    this.shown = undefined;
    for (const [file, bytes] of this.originals) this.write(file, bytes);
    await this.scratch.build();
    return NOT_BUILT;
  }

  /** Leaves the copy as it was found. */
  async close(): Promise<void> {
    this.runner.close();
    await this.show(undefined);
    this.backup?.discard();
    this.backup = undefined;
  }

  private async show(variant: Variant | undefined): Promise<void> {
    const { shown } = this;
    if (shown?.file === variant?.file && shown?.text === variant?.text) return;
    if (variant) this.backup ??= this.scratch.backUp();
    if (shown && shown.file !== variant?.file) this.write(shown.file, this.originalOf(shown.file));
    this.shown = variant;
    if (variant) this.write(variant.file, Buffer.from(variant.text, encodingFor(this.originalOf(variant.file))));
    const failure = await this.scratch.build(variant !== undefined);
    this.builds = failure === undefined;
    if (this.builds || variant) return;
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
