// Brings the cached list of files up to the working tree, touching only those that differ.
import type { GitReader, WorkingChange } from '../history/reader.ts';
import { compareText } from '../system/paths.ts';
import {
  type ContentIds,
  type FileIndex,
  blankFile,
  editedFile,
  emptyIndex,
  type openIndex,
  positionOf,
} from './file-index.ts';
import { isAttributesFile } from './roles.ts';
import type { IndexedFile } from './snapshot.ts';

/** Past this, comparing with the old anchor costs more on each run than choosing a new one does once. */
const MOST_DEPARTURES = 500;

export interface Listing {
  index: FileIndex;
  /** Files with new content. They have a path and an id, and the coverage that the path had. */
  fresh: IndexedFile[];
  addedOrRemoved: string[];
  removedMeasured: boolean;
  /** Whether the list was read anew from HEAD. */
  anchored: boolean;
}

export async function listFiles(reader: GitReader, cached: ReturnType<typeof openIndex>): Promise<Listing> {
  // The anchor may have been rewritten and pruned since.
  const comparing =
    cached?.label.anchor === undefined ? undefined : reader.workingChanges(cached.label.anchor).catch(() => undefined);
  const index = cached?.read();
  const changes = await comparing;
  if (!index) return listFromHead(reader, emptyIndex());
  const listing =
    changes && changes.length <= MOST_DEPARTURES
      ? applyChanges(index, index.departures, changes)
      : await listFromHead(reader, index);
  // .gitattributes can change the role of any file.
  const rolesMoved =
    listing.addedOrRemoved.some(isAttributesFile) || listing.fresh.some(({ path }) => isAttributesFile(path));
  return rolesMoved ? listFromHead(reader, emptyIndex()) : listing;
}

async function listFromHead(reader: GitReader, index: FileIndex): Promise<Listing> {
  const anchor = await reader.head();
  const [committed, changes] = await Promise.all([
    anchor === undefined ? [] : reader.filesAt(anchor),
    reader.workingChanges(anchor),
  ]);
  const ids: ContentIds = new Map(committed);
  for (const { path } of index.files) if (!ids.has(path)) ids.set(path, undefined);
  return { ...applyChanges({ ...index, anchor }, ids, changes), anchored: true };
}

/** `committed` holds what the anchor has, at least wherever the index differs from it. */
function applyChanges(index: FileIndex, committed: ContentIds, changes: WorkingChange[]): Listing {
  const wanted = new Map(committed);
  for (const { path, id } of changes) wanted.set(path, id);
  const files = [...index.files];
  const [fresh, added]: [IndexedFile[], IndexedFile[]] = [[], []];
  const removed = new Set<string>();
  for (const [path, id] of wanted) {
    const position = positionOf(index.files, path);
    const old = files[position];
    if (old?.contentId === id) continue;
    if (id === undefined) removed.add(path);
    else if (!old) added.push(blankFile(path, id));
    else fresh.push((files[position] = editedFile(old, id)));
  }
  const kept = removed.size > 0 ? files.filter(({ path }) => !removed.has(path)) : files;
  const departed = changes.filter(({ id, committedId }) => id !== committedId);
  return {
    index: {
      ...index,
      departures: new Map(departed.map(({ path, committedId }) => [path, committedId])),
      files: added.length > 0 ? kept.concat(added).sort((a, b) => compareText(a.path, b.path)) : kept,
    },
    fresh: fresh.concat(added),
    addedOrRemoved: [...added.map(({ path }) => path), ...removed],
    removedMeasured: removed.size > 0 && files.some(({ path, coverage }) => coverage && removed.has(path)),
    anchored: false,
  };
}
