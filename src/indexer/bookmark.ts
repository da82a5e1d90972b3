// Names the state that a snapshot was taken in, so that a later run can ask what moved without loading the index.
import type { Project } from '../config/project.ts';
import { findReports } from '../coverage/find-reports.ts';
import type { Divergence } from '../history/reader.ts';
import { type ContentIds, type FileIndex, positionOf } from './file-index.ts';
import { statReports } from './report-cache.ts';
import type { Bookmark } from './snapshot.ts';
import type { Surroundings } from './surroundings.ts';

export interface Movement extends Divergence {
  /** Today's content ids of the files that were edited, added or removed. */
  edited: ContentIds;
}

export function bookmarkOf(
  project: Project,
  surroundings: Surroundings,
  { anchor, departures, files, reportCandidates, reports }: FileIndex,
  head: string | undefined,
): Bookmark | undefined {
  if (anchor === undefined || head === undefined) return undefined;
  return {
    settings: settingsOf(project, surroundings),
    head,
    anchor,
    departures: [...departures].map(([path, id]) => [
      path,
      id ?? null,
      files[positionOf(files, path)]?.contentId ?? null,
    ]),
    reportCandidates,
    reports: reports.signature,
  };
}

/** Undefined when the settings or the reports have changed, or HEAD is far away. */
export async function movementSince(
  project: Project,
  surroundings: Surroundings,
  bookmark: Bookmark,
): Promise<Movement | undefined> {
  if (settingsOf(project, surroundings) !== bookmark.settings) return undefined;
  const { reader } = surroundings;
  const { root } = project.repository;
  // The anchor may have been rewritten and pruned since.
  const comparing = reader.workingChanges(bookmark.anchor).catch(() => undefined);
  const diverging = reader.divergenceFrom(bookmark.head);
  if (statReports(root, findReports(root, bookmark.reportCandidates)).signature !== bookmark.reports) return undefined;
  const [changes, divergence] = await Promise.all([comparing, diverging]);
  if (!changes || !divergence) return undefined;

  const then: ContentIds = new Map(changes.map(({ path, committedId }) => [path, committedId]));
  const now: ContentIds = new Map(changes.map(({ path, id }) => [path, id]));
  for (const [path, committedId, id] of bookmark.departures) {
    then.set(path, id ?? undefined);
    if (!now.has(path)) now.set(path, committedId ?? undefined);
  }
  return { ...divergence, edited: new Map([...now].filter(([path, id]) => then.get(path) !== id)) };
}

function settingsOf({ config }: Project, { ignored, reader, ...rest }: Surroundings): string {
  return JSON.stringify([config, rest, [...ignored], reader.name]);
}
