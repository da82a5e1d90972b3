// A snapshot of a few files alone, which costs the same in a repository of any size.
import type { Project } from '../config/project.ts';
import type { FileCoverage } from '../coverage/file-coverage.ts';
import { compareText } from '../system/paths.ts';
import { describeFiles } from './describe-files.ts';
import type { Effort } from './effort.ts';
import { factsReader } from './facts-cache.ts';
import { type ContentIds, blankFile, editedFile } from './file-index.ts';
import { lookUpIn } from './look-up.ts';
import { keepsAside } from './product.ts';
import { linesReader } from './report-cache.ts';
import type { IndexedFile, ProductGrounds, QuickSnapshot } from './snapshot.ts';

type Shared = Pick<
  QuickSnapshot,
  'acceptances' | 'claims' | 'thresholds' | 'lastRun' | 'reader' | 'reports' | 'history'
>;

/**
 * The files as they were, and as `edited` leaves them. They must include every .gitattributes. `storedAt` answers for any
 * other file. Undefined when the edits may change which files are the product.
 */
export async function takeExcerpts(
  project: Project,
  shared: Shared,
  known: IndexedFile[],
  edited: ContentIds,
  product: ProductGrounds,
  effort: Effort,
  storedAt: QuickSnapshot['fileAt'],
): Promise<{ before: QuickSnapshot; after: QuickSnapshot } | undefined> {
  const readFacts = factsReader(project.repository, Date.now(), effort);
  const byPath = (a: IndexedFile, b: IndexedFile): number => compareText(a.path, b.path);
  const old = known.toSorted(byPath);
  const now = new Map(old.map((file) => [file.path, file]));
  for (const [path, contentId] of edited) {
    const earlier = now.get(path);
    if (contentId === undefined) now.delete(path);
    else now.set(path, earlier ? editedFile(earlier, contentId) : blankFile(path, contentId));
  }
  const files = [...now.values()].sort(byPath);
  const fresh = files.filter(({ path }) => edited.has(path));
  await describeFiles(project, files, fresh, readFacts);
  const addedOrRemoved = [...edited.keys()].filter((path) => now.has(path) !== old.some((file) => file.path === path));
  if (!(await keepsAside(product, { fresh, addedOrRemoved }, readFacts))) return undefined;
  const notCached = (): Promise<Map<string, FileCoverage>> => Promise.reject(new Error('the lines are not cached'));
  const linesOf = linesReader(project.repository, shared.reports.signature, notCached);
  const unedited: QuickSnapshot['fileAt'] = (path) => (edited.has(path) ? undefined : storedAt(path));
  const excerptOf = (some: IndexedFile[]): QuickSnapshot => ({
    ...shared,
    ...lookUpIn(some, readFacts, linesOf, unedited),
  });
  return { before: excerptOf(old), after: excerptOf(files) };
}
