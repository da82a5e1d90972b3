// What every format is read into.
import { LAST_BRANCH_LINE, branchKey } from './branch-keys.ts';
import { type PackedTally, pack, unpack } from './packing.ts';
import { TallyBuilder, uniteTallies } from './tally.ts';

/** Its message is the cause, written to follow the report's path and a colon. */
export class UnreadableReport extends Error {}

/** A file as a report names it. */
export interface ReportedName {
  path: string;
  /** Folders that the report says `path` is relative to. */
  roots?: string[];
  /** The build module that the report files it under. */
  module?: string;
}

export interface FileRecord extends ReportedName {
  lines: PackedTally;
  branches: PackedTally;
  /** Branches with the same naming can be merged one by one; `counted` ones have no names, only totals. */
  naming: 'lcov' | 'istanbul' | 'coverage.py' | 'counted';
}

/** A reader gets the report as pieces of UTF-8, each valid only until it asks for the next. */
export type ReportReader = (chunks: Iterable<Buffer>) => FileRecord[];

const MAX_ENTRIES = 100_000_000;
const MAX_BRANCHES_ON_A_LINE = 100_000;

/** Gathers lines and branches, and files them under a name at `endFile`. Records of one file are united. */
export class RecordBuilder {
  naming: FileRecord['naming'];
  private readonly lines = new TallyBuilder();
  private readonly branches = new TallyBuilder();
  private readonly byName = new Map<string, FileRecord>();
  private entries = 0;

  constructor(naming: FileRecord['naming']) {
    this.naming = naming;
  }

  /** Line 0 is where compilers put code that has no line. */
  addLine(line: number, isHit: boolean): void {
    if (line > 0) this.lines.add(line, isHit);
  }

  addBranch(line: number, nameHash: number, isHit: boolean): void {
    if (line > 0 && line <= LAST_BRANCH_LINE) this.branches.add(branchKey(line, nameHash), isHit);
  }

  /** The taken ones come first, so that uniting two counts gives the larger. */
  addCountedBranches(line: number, found: number, hit: number): void {
    if (found > MAX_BRANCHES_ON_A_LINE) throw new UnreadableReport(`it claims ${found} branches on one line`);
    this.reserve(found);
    for (let branch = 0; branch < found; branch++) this.addBranch(line, branch, branch < hit);
  }

  /** To be called before a few bytes of the report are spelled out as many entries. */
  reserve(entries: number): void {
    this.entries += entries;
    if (this.entries > MAX_ENTRIES) throw new UnreadableReport('it spans more than 100 million lines and branches');
  }

  endFile({ path, roots, module }: ReportedName): void {
    const { naming } = this;
    const key = `${naming}\0${module ?? ''}\0${path}`;
    const earlier = this.byName.get(key);
    const [lines, branches] = [takePacked(this.lines, earlier?.lines), takePacked(this.branches, earlier?.branches)];
    this.byName.set(key, { path, roots, module, naming, lines, branches });
  }

  records(): FileRecord[] {
    return [...this.byName.values()];
  }
}

function takePacked(builder: TallyBuilder, earlier: PackedTally | undefined): PackedTally {
  return pack(earlier ? uniteTallies(unpack(earlier), builder.take()) : builder.take());
}

export function excerptOf(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}

export function damagedLine(lineNumber: number, text: string): UnreadableReport {
  return new UnreadableReport(`it is cut off or damaged at line ${lineNumber}: ${excerptOf(text)}`);
}
