import type { Project } from '../config/project.ts';
import { openCache, writeCache } from '../store/cache.ts';
import { movementSince } from './bookmark.ts';
import type { Bookmark } from './snapshot.ts';
import { readSurroundings } from './surroundings.ts';

interface Label {
  question: string;
  bookmark: Bookmark;
}

/** The last answer to `question`, if nothing has moved since. Otherwise `work` gives one, and it is cached as `name`. */
export async function unlessMoved<Answer>(
  project: Project,
  name: string,
  question: string,
  work: () => Promise<{ answer: Answer; bookmark: Bookmark | undefined }>,
): Promise<Answer> {
  const entry = openCache<Label, Answer>(project.repository, name);
  if (entry?.label.question === question) {
    const moved = await movementSince(project, await readSurroundings(project), entry.label.bookmark);
    const known = moved && moved.edited.size + moved.gained.length + moved.lost.length === 0 && entry.read();
    if (known) return known;
  }
  const { answer, bookmark } = await work();
  if (bookmark) writeCache(project.repository, name, answer, { question, bookmark } satisfies Label);
  return answer;
}
