// After a few plain edits and new files, the nudge follows from the last full one and from those files alone.
import type { Project } from '../../config/project.ts';
import { reportCandidates } from '../../coverage/find-reports.ts';
import { tallyAfter } from '../../findings/ledger.ts';
import { windowStart } from '../../history/read-log.ts';
import { type Movement, movementSince } from '../../indexer/bookmark.ts';
import type { Effort } from '../../indexer/effort.ts';
import { takeExcerpts } from '../../indexer/excerpt.ts';
import { couldMatchDifferently } from '../../indexer/report-cache.ts';
import { isAttributesFile } from '../../indexer/roles.ts';
import { readSurroundings } from '../../indexer/surroundings.ts';
import { fileNameOf } from '../../languages/paths/segments.ts';
import type { Nudge } from '../../output/nudge.ts';
import { justChangedGap } from '../../targets/just-changed.ts';
import { type StoredLedger, openLedger } from './ledger-cache.ts';

/** Each is looked up again on every commit, until the next full run. */
const MOST_FILES = 48;

/** Undefined unless it is sure to give what a full run would. */
export async function nudgeByShortcut(project: Project, effort: Effort): Promise<Nudge | undefined> {
  const stored = openLedger(project.repository);
  if (!stored) return undefined;
  const surroundings = await readSurroundings(project);
  const moving = movementSince(project, surroundings, stored.bookmark);
  const ledger = stored.readLedger();
  const moved = await moving;
  if (!moved) return undefined;
  const head = moved.gained[0] ?? { sha: stored.bookmark.head, time: stored.headTime };
  const since = windowStart(head.time, project.config.git.since_days);
  if (!isPlain(moved, stored, head.time, since)) return undefined;

  const counted = moved.gained.filter(
    ({ sha, parents }) => parents.length < 2 && !surroundings.ignored.has(sha) && !stored.commitWith(sha),
  );
  const touched = counted.flatMap(({ changes }) => changes.map(({ path }) => path));
  const ownChanges = counted.find(({ sha }) => sha === head.sha)?.changes.map(({ path }) => path) ?? [];
  const changedByHead = moved.gained.length > 0 ? ownChanges : stored.changedByHead;
  const paths = new Set([...moved.edited.keys(), ...touched, ...changedByHead]);
  if (paths.size > MOST_FILES) return undefined;
  const known = new Map([...paths, ...stored.attributesFiles].map((path) => [path, stored.fileAt(path)]));
  const files = [...known.values()].flatMap((entry) => entry?.file ?? []);
  const added = [...paths].filter((path) => !known.get(path));
  if (!added.every((path) => moved.edited.has(path) && standsAlone(project, stored, path))) return undefined;
  // A file that was staged at the full run may have had the history of an earlier one of its name.
  if (counted.some(({ changes }) => changes.some(({ kind, path }) => kind === 'added' && known.get(path))))
    return undefined;

  const lost = moved.lost.map((sha) => stored.commitWith(sha)).filter((commit) => commit && commit[1] >= since);
  const count = (position: number, step: number): void => {
    if (position >= 0) ledger.commits[position] = (ledger.commits[position] ?? 0) + step;
  };
  for (const commit of [...stored.commitsBefore(since), ...lost])
    commit?.[2].forEach((position) => count(position, -1));
  for (const path of touched) count(known.get(path)?.position ?? -1, 1);

  const history = {
    head,
    shallow: false,
    commits: [],
    moves: [],
    byPath: new Map(),
    pathAfterRenames: (path: string) => path,
  };
  const shared = { ...surroundings, acceptances: stored.acceptances, reports: stored.reports, history };
  const { before, after } = await takeExcerpts(project, shared, files, moved.edited, effort);
  // A header can turn a source into a generated file, and its coverage then no longer counts.
  if (before.files.some(({ path, role }) => role !== after.fileAt(path)?.role)) return undefined;
  const finding = justChangedGap(project, after, changedByHead);
  const counts = tallyAfter(project.config, ledger, before, after);
  return { counts, reports: stored.reports.found, changedGap: await finding };
}

/** Whether a new file leaves the reports meaning what they did. It is then unmeasured. */
function standsAlone({ config }: Project, stored: StoredLedger, path: string): boolean {
  const candidates = reportCandidates([path], config.features.test.coverage.lcov_paths);
  const { reports, bookmark } = stored;
  if (bookmark.reportCandidates.length > 0 && candidates.some((one) => !bookmark.reportCandidates.includes(one)))
    return false;
  if (reports.found.length === 0) return true;
  return !stored.hasFileNamed(fileNameOf(path)) && !couldMatchDifferently({ reports, files: [] }, [path], false);
}

/** Files that go or move can change what other files' records and history mean. */
function isPlain({ edited, gained, lost }: Movement, stored: StoredLedger, headTime: number, since: number): boolean {
  return (
    [...edited].every(([path, id]) => id !== undefined && !isAttributesFile(path)) &&
    gained.every(
      ({ changes, time }) => time >= since && changes.every(({ kind }) => kind === 'changed' || kind === 'added'),
    ) &&
    (lost.length === 0 || gained.length > 0) &&
    headTime >= stored.headTime &&
    stored.moves.every(({ sha, order }) => order >= since && !lost.includes(sha))
  );
}
