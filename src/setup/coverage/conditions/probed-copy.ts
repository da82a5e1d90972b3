// A scratch copy in which each source can be shown with its probes or without.
import fs from 'node:fs';
import path from 'node:path';
import { type Decision, instrument } from '../../../languages/conditions/instrument.ts';
import { SyntaxLimitError } from '../../../languages/limits.ts';
import { type Wrap, applyWraps } from '../../../languages/mutations/wraps.ts';
import { type ParsedFile, parseFile } from '../../../languages/parse.ts';
import { describeUnread, unreadParts } from '../../../languages/syntax/unread.ts';
import { languageOf } from '../../../languages/table.ts';
import type { Scratch } from '../../../runners/scratch/scratch.ts';
import { decodeText, entryAt, readTextOrEmpty } from '../../../system/files.ts';
import { placeIn, rewrite } from '../../../verify/proof/rewrite.ts';

export interface ProbedFile {
  /** Under which it logs that it was loaded. */
  id: number;
  decisions: Decision[];
  /** A statement that its coverage lacks was left out on purpose. */
  mayExclude: boolean;
  /** Why none of it can be measured. */
  obstacle?: string | undefined;
}

/** By the id of a file or a decision, all that it logged. */
export type Observations = Map<number, Set<number>>;

interface Source {
  bytes: Buffer;
  parsed: ParsedFile;
}

export class ProbedCopy {
  readonly scratch: Scratch;
  readonly files = new Map<string, ProbedFile>();
  private readonly log: string;
  private readonly texts = new Map<string, Record<'plain' | 'probed', Buffer>>();
  private shown = new Set<string>();
  private isBuilt = false;
  private nextId = 1;

  constructor(scratch: Scratch) {
    this.scratch = scratch;
    this.log = path.join(fs.mkdtempSync(path.join(scratch.cache, 'conditions-')), 'paths');
    fs.writeFileSync(this.log, '');
  }

  /** The files that have probes to show. */
  get probed(): string[] {
    return [...this.texts.keys()];
  }

  async add(file: string): Promise<void> {
    const source = await this.read(file);
    const rules = await languageOf(file)?.conditions?.();
    const refuse = (obstacle: string): void =>
      void this.files.set(file, { id: 0, decisions: [], mayExclude: false, obstacle });
    if (!rules) return;
    if (typeof source === 'string') return refuse(source);
    const { root, text } = source.parsed;
    if (root.hasError) return refuse(describeUnread(unreadParts(root)));
    const { id, decisions, wraps } = instrument(root, rules, this.log, this.nextId);
    this.nextId += 1 + decisions.length;
    const silence = rules.typeChecks?.appliesTo(file, text) ? [rules.typeChecks.silence(root)] : [];
    const [plain, probed] = [wrapped(source, silence), wrapped(source, [...silence, ...wraps])];
    if (!plain || !probed) return refuse('heal cannot write its encoding');
    this.files.set(file, { id, decisions, mayExclude: rules.mayExclude(text) });
    if (silence.length > 0) this.write(file, plain);
    if (wraps.length > 0) this.texts.set(file, { plain, probed });
  }

  /** For a file that gets no probes. The types that it takes from the others may have become wider. */
  async silence(file: string): Promise<void> {
    const checks = (await languageOf(file)?.conditions?.())?.typeChecks;
    if (this.files.has(file) || !checks?.appliesTo(file, readTextOrEmpty(this.scratch.root, file))) return;
    const source = await this.read(file);
    const bytes = typeof source === 'string' ? undefined : wrapped(source, [checks.silence(source.parsed.root)]);
    if (bytes) this.write(file, bytes);
  }

  /** Leaves probes in these files alone, and starts a new log. Gives the output of `tests.setup` if that fails. */
  async show(files: readonly string[]): Promise<string | undefined> {
    const wanted = new Set(files);
    for (const [file, { plain, probed }] of this.texts) {
      if (wanted.has(file) !== this.shown.has(file)) this.write(file, wanted.has(file) ? probed : plain);
    }
    this.shown = wanted;
    const failure = this.isBuilt ? undefined : await this.scratch.build();
    this.isBuilt = failure === undefined;
    fs.writeFileSync(this.log, '');
    return failure;
  }

  /** Adds what has been logged since `show`. */
  readLog(into: Observations): void {
    for (const [, id, logged] of readTextOrEmpty(this.log).matchAll(/^(\d+) (-?\d+)\r?\n/gm)) {
      into.set(Number(id), (into.get(Number(id)) ?? new Set<number>()).add(Number(logged)));
    }
  }

  /** Gives the reason when it cannot. */
  private async read(file: string): Promise<Source | string> {
    const place = path.join(this.scratch.root, file);
    if (!entryAt(place)?.isFile() || fs.realpathSync(place) !== place) return 'it is a link, or was not copied';
    const bytes = fs.readFileSync(place);
    try {
      return { bytes, parsed: (await parseFile(file, decodeText(bytes, file))) as ParsedFile };
    } catch (error) {
      if (error instanceof SyntaxLimitError) return error.reason;
      throw error;
    }
  }

  private write(file: string, bytes: Buffer): void {
    rewrite(placeIn(this.scratch.root, file), bytes);
    this.isBuilt = false;
  }
}

/** Offsets count the decoded text, so another encoding than UTF-8 will do only if it has one byte to a character. */
function wrapped({ bytes, parsed: { text } }: Source, wraps: Wrap[]): Buffer | undefined {
  if (wraps.length === 0) return bytes;
  const mark = ['', '\uFEFF'].find((each) => bytes.equals(Buffer.from(each + text)));
  if (mark !== undefined) return Buffer.from(mark + applyWraps(text, wraps));
  return bytes.length === text.length ? Buffer.from(applyWraps(bytes.toString('latin1'), wraps), 'latin1') : undefined;
}
