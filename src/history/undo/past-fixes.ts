// The fixes of a repository's history, each as the edits that would undo it today.
import type { Patch } from '../../languages/mutations/rules.ts';
import { extensionOf } from '../../languages/paths/segments.ts';
import { roleByPath } from '../../languages/roles.ts';
import { survey } from '../../languages/syntax/survey.ts';
import { languageOf } from '../../languages/table.ts';
import { groupBy, memoize } from '../../system/collections.ts';
import { undefinedOn } from '../../system/errors.ts';
import { readTextIn } from '../../system/files.ts';
import { NEUTRAL_LOG_FLAGS, git, splitFields } from '../../system/git.ts';
import { readTextsIfHeld } from '../blobs.ts';
import { isFix } from '../functions/fixes.ts';
import { readCommitPatches } from '../functions/patches.ts';
import { type Carried, carry } from './carry.ts';
import { type Undo, applied } from './merge.ts';
import { type Shape, type Version, nameOf, versionOf } from './shape.ts';

/** A commit that changes more sources than this is no single fix. */
const MOST_FILES = 12;
const MOST_COMMITS = 20_000;
const MOST_NAMESAKES = 20;

/** To find a rename git reads other files' old content, of which a clone may lack some. */
const unlessHeld = undefinedOn('git_failed');

export interface FixCommit {
  commit: string;
  subject: string;
}

export interface UndoneFile {
  file: string;
  /** Today's text, and the same with the fix undone. */
  text: string;
  undone: string;
  edits: Patch[];
  /** The functions that it changes, or that use a constant which it changes, each with the first such line. */
  functions: Map<string, number>;
  /** It changes code that runs as the file loads. */
  isAtLoad: boolean;
}

export interface UndoneFix extends FixCommit {
  /** Empty when it is gone. */
  files: UndoneFile[];
  /** As they were called then. */
  paths: string[];
  /** Their texts before the fix. */
  before: string[];
}

/** Newest first. With `file`, only those that changed it under any of its names. */
export async function fixCommits(root: string, file?: string): Promise<FixCommit[]> {
  const flags = [...NEUTRAL_LOG_FLAGS, '--no-merges', '--no-patch', '-z', `-n${MOST_COMMITS}`, '--format=%H%n%s%n%b'];
  const log = (...paths: string[]): Promise<string> => git(root, ['log', ...flags, 'HEAD', ...paths]);
  const records =
    file === undefined
      ? await log()
      : ((await log('--follow', '--', file).catch(unlessHeld)) ?? (await log('--', file)));
  return splitFields(records).flatMap((record) => {
    const [commit = '', subject = '', ...body] = record.split('\n');
    return isFix(subject, body.join('\n')) ? { commit, subject } : [];
  });
}

/** Undoes fixes in the working tree's `sources`. */
export class Undoer {
  private readonly root: string;
  private readonly sources: Set<string>;
  private readonly textOf = memoize((file: string) => readTextIn(this.root, file) ?? '');
  private readonly todayOf = memoize((path: string) => versionOf(path, this.textOf(path)));
  private readonly mentioning = memoize((name: string) =>
    [...this.sources].filter((file) => this.textOf(file).includes(name)),
  );

  constructor(root: string, sources: string[]) {
    this.root = root;
    this.sources = new Set(sources);
  }

  /** Undefined when it changed no behaviour of any source. */
  async undo({ commit, subject }: FixCommit): Promise<UndoneFix | undefined> {
    const [patches = []] = (await readCommitPatches(this.root, [[commit]], []).catch(unlessHeld)) ?? [];
    const changed = patches.flatMap(({ to, ids }) =>
      to !== undefined && ids && !/^0+$/.test(ids[0]) && languageOf(to) && roleByPath(to) === 'source'
        ? { path: to, ids }
        : [],
    );
    if (changed.length === 0 || changed.length > MOST_FILES) return undefined;
    const parts: Carried[][] = [];
    const before: string[] = [];
    for (const { path, ids } of changed) {
      const texts = await readTextsIfHeld(this.root, ids);
      const [broken, fixed] = (await Promise.all(texts.map((text) => versionOf(path, text)))).map(
        (each) => each?.shape,
      );
      before.push(texts[0] ?? '');
      const successor = await this.successorOf(commit, path);
      const mentioning = (name: string): Promise<Version[]> => this.namesakesOf(name, path);
      const carried = broken && fixed && (await carry(broken, fixed, { successor, mentioning }));
      if (carried) parts.push(carried.filter((each) => !restoresStrangers(each, broken, carried)));
    }
    if (parts.length === 0) return undefined;
    const byFile = groupBy(parts.flat(), ({ home }) => home);
    const hasCore = parts.flat().some(({ isSupport }) => !isSupport);
    const files = [...byFile].flatMap(([home, own]) => this.undoneFile(home, own, hasCore) ?? []);
    return { commit, subject, files, before, paths: changed.map(({ path }) => path) };
  }

  private async successorOf(commit: string, path: string): Promise<Version | undefined> {
    if (this.sources.has(path)) return this.todayOf(path);
    const fields = splitFields(
      (await git(this.root, ['diff', '-z', '--name-status', '-M30%', '--diff-filter=R', commit, '--']).catch(
        unlessHeld,
      )) ?? '',
    );
    const renamed = fields.find((_, at) => at % 3 === 2 && fields[at - 1] === path);
    const stem = path.slice(0, -extensionOf(path).length);
    const found = renamed ?? [...this.sources].find((file) => file.slice(0, -extensionOf(file).length) === stem);
    return found !== undefined && this.sources.has(found) ? this.todayOf(found) : undefined;
  }

  private async namesakesOf(name: string, path: string): Promise<Version[]> {
    const files = this.mentioning(name).filter((file) => languageOf(file)?.project === languageOf(path)?.project);
    const homes = await Promise.all(files.slice(0, MOST_NAMESAKES).map(this.todayOf));
    return homes.filter((home) => home !== undefined);
  }

  private undoneFile(home: Version, parts: Carried[], hasCore: boolean): UndoneFile | undefined {
    const { path, text, root, syntax } = home.file;
    const whole = { node: root, start: 0, end: text.length };
    const all = withoutOverlaps(parts.flatMap(({ edits }) => edits));
    const bare = applied(whole, all);
    const isUsed = ({ adds }: Undo): boolean => {
      const name = adds && nameOf(adds);
      if (!adds || name === undefined) return adds !== undefined && hasCore;
      const isMentioned = (code: string): boolean => wordsIn(code).includes(name);
      const others = this.mentioning(name).filter((file) => file !== path);
      const isLocal = adds.type !== 'export_statement' && /^(lexical|variable)_|^expression_/.test(adds.type);
      return !/^__\w+__$/.test(name) && (isMentioned(bare) || (!isLocal && others.map(this.textOf).some(isMentioned)));
    };
    const edits = all.filter((edit) => !isUsed(edit));
    const undone = applied(whole, edits);
    const after = syntax.parse(undone, extensionOf(path));
    const isIdle = !hasCore && edits.every(({ adds }) => !adds);
    if (edits.length === 0 || isIdle || (after.hasError && !root.hasError)) return undefined;
    const core = parts.filter(({ isSupport }) => isSupport !== hasCore);
    return { file: path, text, undone, edits, ...placesOf(home, core, new Set(edits)) };
  }
}

export const wordsIn = (text: string): string[] => text.match(/[\p{L}_$][\p{L}\d_$]*/gu) ?? [];

/** The old code needs something that its file declared then, and that is neither there now nor brought back. */
function restoresStrangers({ home, edits, isSupport }: Carried, broken: Shape, all: Carried[]): boolean {
  const declared = new Set(
    broken.children.flatMap((unit) => (unit.type.startsWith('import') ? unit.words : (nameOf(unit) ?? []))),
  );
  const brought = all.filter((each) => each.isSupport && each.home === home).flatMap((each) => each.edits);
  const known = new Set([...home.shape.words, ...brought.flatMap(({ replacement }) => wordsIn(replacement))]);
  const used = edits.flatMap(({ replacement }) => wordsIn(replacement.replace(/\.\w+|(["']).*?\1/g, '')));
  return !isSupport && used.some((word) => declared.has(word) && !known.has(word));
}

/** Two parts of a fix may have come to stand in one place. */
function withoutOverlaps(edits: Undo[]): Undo[] {
  let reached = 0;
  return edits
    .toSorted((a, b) => a.start - b.start || a.end - b.end)
    .filter(({ start, end }) => start >= reached && ((reached = end), true));
}

function placesOf({ file }: Version, parts: Carried[], kept: Set<Patch>): Pick<UndoneFile, 'functions' | 'isAtLoad'> {
  const { functions: all } = survey(file);
  const functions = new Map<string, number>();
  const lineAt = (index: number): number => file.text.slice(0, index).split('\n').length;
  let isAtLoad = false;
  for (const { edits, name } of parts) {
    for (const { start, end } of edits.filter((edit) => kept.has(edit))) {
      const around = all.findLast(({ node }) => node.startIndex <= start && end <= node.endIndex);
      const inside = all.filter(({ node }) => start <= node.startIndex && node.endIndex <= end);
      isAtLoad ||= !around || around.node.startIndex === start;
      if (around && !functions.has(around.symbol)) functions.set(around.symbol, lineAt(start));
      if (!around) for (const { symbol, node } of inside) functions.set(symbol, node.line);
      for (const { symbol, node } of around || inside.length > 0 || name === undefined ? [] : all) {
        const use = [...node.text.matchAll(/[\p{L}\d_$]+/gu)].find(([word]) => word === name);
        if (use || symbol.startsWith(`${name}.`)) functions.set(symbol, lineAt(node.startIndex + (use?.index ?? 0)));
      }
    }
  }
  return { functions, isAtLoad };
}
