// Runs tests in the scratch copy, with one production file as it is or changed.
import fs from 'node:fs';
import path from 'node:path';
import { isUtf8 } from 'node:buffer';
import type { SuiteRun } from '../../runners/result.ts';
import type { RunRequest, Suite } from '../../runners/runner.ts';
import type { Scratch } from '../../runners/scratch/scratch.ts';
import { type Warmth, WarmSuite } from '../../runners/warm/warm-suite.ts';
import { HealError } from '../../system/errors.ts';
import { toRepoPath } from '../../system/paths.ts';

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
  private readonly env: NodeJS.ProcessEnv | undefined;
  private readonly runner: WarmSuite;
  private readonly originals = new Map<string, Buffer>();
  private shown: Variant | undefined;
  private builds = true;

  constructor(scratch: Scratch, suite: Suite, env?: NodeJS.ProcessEnv) {
    this.scratch = scratch;
    this.suite = suite;
    this.env = env;
    this.runner = new WarmSuite(scratch, suite);
  }

  get canReuse(): boolean {
    return this.runner.canReuse;
  }

  /** The file's text as the bench found it. */
  textOf(file: string): string {
    const bytes = this.originalOf(file);
    return bytes.toString(encodingFor(bytes));
  }

  /** A variant that `tests.setup` cannot build gives no results. */
  async run(variant: Variant | undefined, request: RunRequest, warmth: Warmth = 'isolated'): Promise<TimedRun> {
    await this.show(variant);
    return this.builds ? this.runner.run({ ...request, env: this.env }, warmth) : NOT_BUILT;
  }

  /** Leaves the copy as it was found. */
  async close(): Promise<void> {
    this.runner.close();
    await this.show(undefined);
  }

  private async show(variant: Variant | undefined): Promise<void> {
    const { shown } = this;
    if (shown?.file === variant?.file && shown?.text === variant?.text) return;
    if (shown && shown.file !== variant?.file) this.write(shown.file, this.originalOf(shown.file));
    this.shown = variant;
    if (variant) this.write(variant.file, Buffer.from(variant.text, encodingFor(this.originalOf(variant.file))));
    const failure = await this.scratch.build();
    this.builds = failure === undefined;
    if (this.builds || variant) return;
    throw new HealError('setup_failed', `tests.setup failed when it ran again.\n${failure}`, 'Make it safe to repeat.');
  }

  private originalOf(file: string): Buffer {
    const bytes = this.originals.get(file) ?? fs.readFileSync(this.placeOf(file));
    this.originals.set(file, bytes);
    return bytes;
  }

  private placeOf(file: string): string {
    const place = fs.realpathSync(path.join(this.scratch.root, file));
    if (toRepoPath(this.scratch.root, place) !== undefined) return place;
    throw new HealError(
      'unsafe_path',
      `${file} is a link that leads out of the repository.`,
      'Run heal where that file lives.',
    );
  }

  /** Bytecode and build caches trust a file's size and its time in whole seconds, so no two texts get the same second. */
  private write(file: string, bytes: Buffer): void {
    const place = this.placeOf(file);
    const { mode, mtimeMs } = fs.statSync(place);
    const time = Math.max(Date.now() / 1000, Math.floor(mtimeMs / 1000) + 1);
    // It may be read-only, or share its content with another name.
    fs.rmSync(place);
    fs.writeFileSync(place, bytes, { mode });
    fs.utimesSync(place, time, time);
    this.runner.changed(place);
  }
}

/** `latin1` carries any other bytes through a string unharmed. */
function encodingFor(bytes: Buffer): BufferEncoding {
  return isUtf8(bytes) ? 'utf8' : 'latin1';
}
