// After a few plain changes, the nudge follows from the last full one and from the changed files alone.
import type { Project } from '../config/project.ts';
import { applyEdits, countCommit, countsIn } from '../findings/ledger.ts';
import { movementSince } from '../indexer/bookmark.ts';
import type { Effort } from '../indexer/effort.ts';
import { takeExcerpts } from '../indexer/excerpt.ts';
import { readCodePatches } from '../indexer/revisions.ts';
import { type IndexedFile, emptyHistory } from '../indexer/snapshot.ts';
import { readSurroundings } from '../indexer/surroundings.ts';
import type { Nudge } from '../output/nudge.ts';
import { brokenRunsBehind } from '../store/last-run.ts';
import { memoize } from '../system/collections.ts';
import { openLedger } from './ledger-cache.ts';
import { plainChange } from './plain-change.ts';
import { newsOf } from './this-commit.ts';

/** Undefined unless it is sure to give what a full run would. */
export async function nudgeByShortcut(project: Project, effort: Effort): Promise<Nudge | undefined> {
  const { repository, config } = project;
  const stored = openLedger(repository);
  if (!stored) return undefined;
  const surroundings = await readSurroundings(project);
  const moving = movementSince(project, surroundings, stored.bookmark);
  const ledger = stored.readLedger();
  const moved = await moving;
  const change = moved && plainChange(config, stored, moved, surroundings.ignored);
  if (!change) return undefined;

  // git works out the commit's patch while the files are parsed.
  const patches = readCodePatches(repository.root, change.head.sha, change.changedByHead);
  const storedAt = memoize((path: string): IndexedFile | undefined => {
    const file = stored.fileAt(path)?.file;
    return file?.excluded ? undefined : file;
  });
  const { acceptances, reports } = stored;
  const shared = { ...surroundings, acceptances, reports, history: { ...emptyHistory(), head: change.head } };
  const excerpts = await takeExcerpts(project, shared, change.files, moved.edited, stored.product, effort, storedAt);
  if (!excerpts) return undefined;
  const { before, after } = excerpts;
  // A header can turn a source into a generated file, and its coverage then no longer counts.
  if (before.files.some(({ path, role }) => role !== (after.fileAt(path)?.role ?? role))) return undefined;
  for (const positions of change.dropped) countCommit(ledger, positions, -1);
  countCommit(ledger, change.touched, 1);
  applyEdits(ledger, config, { before, after, removed: change.removed });
  const counts = countsIn({ config, snapshot: after }, ledger);
  const broken = brokenRunsBehind(reports.signature, surroundings.lastRun);
  return { counts, reports: reports.found, broken, ...(await newsOf(project, after, patches)) };
}
