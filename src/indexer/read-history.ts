// The history window, through the cache: only commits that are new to it are read.
import type { Project } from '../config/project.ts';
import type { CloneShape } from '../history/clone.ts';
import type { CommitLog } from '../history/commit-log.ts';
import { followRenames, pathAfterRenames } from '../history/follow.ts';
import { type LogRequest, advanceLog, readLog, trimLog, windowStart } from '../history/read-log.ts';
import type { GitReader } from '../history/reader.ts';
import { type LabelledEntry, openCache, writeCache } from '../store/cache.ts';
import { sumBy } from '../system/collections.ts';
import { HealError } from '../system/errors.ts';
import type { Repository } from '../system/repository.ts';
import { isWorthSaving } from './effort.ts';
import { type History, emptyHistory } from './snapshot.ts';
import type { Surroundings } from './surroundings.ts';

/** The log keeps this much more than the window, so that going back a little needs no new reading. */
const SPARE_DAYS = 30;
const WINDOW_LOG = 'commits';

interface Label {
  /** What else decides the log's content. */
  clone: string;
  head: string;
}

export async function readHistory(
  project: Project,
  { reader, shape, ignored, acceptances, claims }: Surroundings,
): Promise<History> {
  const { repository, config } = project;
  const renamesSince = Math.min(...[...acceptances, ...claims].map((mark) => mark.head_time));
  const request = { sinceDays: config.git.since_days, renamesSince, cutOffs: shape.cutOffs };
  const shallow = shape.cutOffs.length > 0;
  const none = { ...emptyHistory(), shallow };
  try {
    const log = await currentLog(repository, WINDOW_LOG, reader, shape, request);
    if (!log) return none;
    return {
      ...followRenames(log, windowStart(log.headTime, request.sinceDays), ignored),
      head: { sha: log.head, time: log.headTime },
      shallow,
      pathAfterRenames: (path, time) => pathAfterRenames(log, path, time),
    };
  } catch (error) {
    const sha = shape.partial && error instanceof HealError ? await reader.head() : undefined;
    if (sha === undefined) throw error;
    const problem =
      'this partial clone lacks the trees of past commits, so no commits are counted; clone with --filter=blob:none instead';
    return { ...none, head: { sha, time: (await reader.graph(sha))[0]?.time ?? 0 }, problem };
  }
}

/** The log at HEAD, kept in the cache entry called `name`. Undefined before the first commit. */
export async function currentLog(
  repository: Repository,
  name: string,
  reader: GitReader,
  shape: CloneShape,
  request: LogRequest,
): Promise<CommitLog | undefined> {
  const clone = JSON.stringify([reader.name, shape.cutOffs, shape.partial]);
  const open = (entryName: string): LabelledEntry<Label, CommitLog> | undefined => {
    const entry = openCache<Label, CommitLog>(repository, entryName);
    return entry?.label.clone === clone ? entry : undefined;
  };
  const usable = open(name);
  const diverging = usable && reader.divergenceFrom(usable.label.head);
  // Let the other readers start their git processes before the parsing below holds the thread.
  await Promise.resolve();
  const known = usable?.read();
  const divergence = await diverging;
  const save = (log: CommitLog): CommitLog => {
    const spareStart = windowStart(log.headTime, request.sinceDays + SPARE_DAYS);
    writeCache(repository, name, trimLog(log, spareStart), { clone, head: log.head } satisfies Label);
    return log;
  };

  const advanced = known && divergence && advanceLog(known, divergence, request);
  if (advanced) {
    const work = divergence.lost.length + sumBy(divergence.gained, ({ changes }) => 1 + changes.length);
    return isWorthSaving(work, advanced.commits.length) ? save(advanced) : advanced;
  }
  const head = await reader.head();
  // A longer log starts from the commits that the window's has already read.
  return head === undefined ? undefined : save(await readLog(reader, head, request, known ?? open(WINDOW_LOG)?.read()));
}
