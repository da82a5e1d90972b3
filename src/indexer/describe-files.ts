// Fills in what a file's path and content say about it.
import type { Project } from '../config/project.ts';
import { sourceMayHoldTests } from '../languages/roles.ts';
import { languageNameOf } from '../languages/table.ts';
import { sumBy } from '../system/collections.ts';
import type { Facts } from './examine.ts';
import type { FactsReader } from './facts-cache.ts';
import { pathRules } from './roles.ts';
import type { IndexedFile } from './snapshot.ts';

/** Completes the `fresh` ones among `files` in place, and gives those whose facts cannot be trusted beyond this run. */
export async function describeFiles(
  project: Project,
  files: IndexedFile[],
  fresh: IndexedFile[],
  readFacts: FactsReader,
): Promise<Set<IndexedFile>> {
  const unsettled = new Set<IndexedFile>();
  if (fresh.length === 0) return unsettled;
  const rules = await pathRules(
    project,
    files.map(({ path }) => path),
  );
  for (const file of fresh) {
    file.role = rules.roleOf(file.path);
    file.excluded = rules.isExcluded(file.path);
  }
  const code = fresh.filter(isCode);
  const facts = await readFacts(code);
  code.forEach((file, position) => {
    const found = facts[position] as Facts;
    applyFacts(file, found, project.config.metrics.ccn.floor_ok);
    if (found.unsettled) unsettled.add(file);
  });
  return unsettled;
}

/** Whether heal reads the file's content. */
export function isCode({ path, role, excluded }: IndexedFile): boolean {
  return !excluded && (role === 'source' || role === 'test') && languageNameOf(path) !== null;
}

export function applyFacts(
  file: IndexedFile,
  { lineCount, generated, binary, outline, limit }: Facts,
  ccnFloor: number,
): void {
  if (generated) file.role = 'generated';
  if (binary && file.role === 'source') file.role = 'other';
  file.lineCount = lineCount;
  file.limit = limit;
  file.hasCode = outline?.hasCode ?? !binary;
  if (!outline) return;
  if (file.role === 'test' || (outline.tests.total > 0 && sourceMayHoldTests(file.path))) file.tests = outline.tests;
  if (file.role !== 'source') return;
  file.ccn = sumBy(outline.functions, ({ ccn }) => ccn);
  file.complexFunctions = outline.functions.filter(({ ccn }) => ccn >= ccnFloor);
}
