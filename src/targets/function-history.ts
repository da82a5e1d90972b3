// The commits that changed each function of some files. A file is traced again only when its own history moves.
import { createHash } from 'node:crypto';
import { shapeOf } from '../history/clone.ts';
import type { CommitLog, LoggedCommit } from '../history/commit-log.ts';
import { type CommitMessage, readMessages } from '../history/functions/fixes.ts';
import { carryBack, isTouched } from '../history/functions/ranges.ts';
import { changesSince } from '../history/functions/since.ts';
import { traceRanges } from '../history/functions/trace.ts';
import type { GitReader } from '../history/reader.ts';
import type { IndexedFile } from '../indexer/snapshot.ts';
import type { FunctionOutline } from '../languages/outline.ts';
import { ShardedCache } from '../store/shards.ts';
import type { Repository } from '../system/repository.ts';
import type { Past } from './past.ts';

export type PastCommit = LoggedCommit & CommitMessage;

export interface FileHistory {
  /** Newest first. */
  commits: PastCommit[];
  /** By symbol. Empty where functions cannot be traced. */
  functions: Map<string, { commits: PastCommit[]; uncommitted: boolean }>;
}

export interface Outlined {
  file: IndexedFile;
  functions: readonly FunctionOutline[];
}

/** `messages` and each function's positions follow the file's commits. */
interface Traced {
  key: string;
  messages: CommitMessage[];
  functions: [name: string, positions: number[], uncommitted: boolean][];
}

/** Why functions cannot be followed through this clone's history, if so. */
export function tracingObstacle(repository: Repository, reader: GitReader): string | undefined {
  if (reader.name !== 'git') return 'git is not in use';
  return shapeOf(repository).partial ? 'this partial clone lacks the content of past commits' : undefined;
}

export async function readFileHistories(
  repository: Repository,
  reader: GitReader,
  past: Past,
  files: Outlined[],
): Promise<FileHistory[]> {
  const cache = new ShardedCache<Traced>(repository, 'functions');
  const slots = files.map((outlined) => {
    const { path, contentId } = outlined.file;
    const commits = past.commitsOf(path);
    const key = digest([contentId, ...commits.map(({ sha }) => sha)].join());
    const shard = digest(path).slice(0, 2);
    const known = cache.get(shard, path);
    return { ...outlined, commits, key, shard, traced: known?.key === key ? known : undefined };
  });
  const unknown = slots.filter(({ traced }) => !traced);
  if (unknown.length > 0 && past.log && reader.name === 'git') {
    const traceable = tracingObstacle(repository, reader) ? [] : unknown;
    const [messages, functions] = await Promise.all([
      readMessages(repository.root, [...new Set(unknown.flatMap(({ commits }) => commits.map(({ sha }) => sha)))]),
      trace(repository.root, reader, past.log, traceable),
    ]);
    unknown.forEach((slot, position) => {
      const { key, commits, shard, file } = slot;
      const own = commits.flatMap(({ sha }) => messages.get(sha) ?? []);
      slot.traced = { key, messages: own, functions: functions[position] ?? [] };
      if (traceable.length > 0) cache.set(shard, file.path, slot.traced);
    });
    cache.save();
  }
  return slots.map(({ commits, traced }) => toHistory(commits, traced));
}

async function trace(
  root: string,
  reader: GitReader,
  log: CommitLog,
  files: (Outlined & { commits: LoggedCommit[] })[],
): Promise<Traced['functions'][]> {
  if (files.length === 0) return [];
  const [edits, graph] = await Promise.all([
    changesSince(
      root,
      log.head,
      files.map(({ file }) => file.path),
    ),
    reader.graph(log.head),
  ]);
  const atHead = files.map(({ file, functions }) => {
    const hunks = edits.get(file.path)?.hunks ?? [];
    const committed = functions.flatMap((fn) => {
      const range = carryBack(hunks, fn);
      return range ? [{ ...range, fn }] : [];
    });
    return { path: file.path, ranges: committed, hunks };
  });
  const traces = await traceRanges(root, log, graph, atHead);
  return files.map(({ functions, commits }, position) => {
    const { ranges = [], hunks = [] } = atHead[position] ?? {};
    const shasOf = new Map(ranges.map(({ fn }, at) => [fn, new Set(traces[position]?.[at])]));
    return functions.map((fn) => [
      fn.symbol,
      commits.flatMap(({ sha }, at) => (shasOf.get(fn)?.has(sha) ? [at] : [])),
      isTouched(hunks, fn),
    ]);
  });
}

function toHistory(logged: LoggedCommit[], traced: Traced | undefined): FileHistory {
  const commits = logged.map((commit, at) => ({ subject: '', fix: false, ...commit, ...traced?.messages[at] }));
  const functions: FileHistory['functions'] = new Map();
  for (const [symbol, positions, uncommitted] of traced?.functions ?? []) {
    functions.set(symbol, { commits: positions.flatMap((at) => commits[at] ?? []), uncommitted });
  }
  return { commits, functions };
}

function digest(text: string): string {
  return createHash('sha1').update(text).digest('hex');
}
