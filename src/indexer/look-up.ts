import type { FileCoverage } from '../coverage/file-coverage.ts';
import { isCode } from './describe-files.ts';
import type { FactsReader } from './facts-cache.ts';
import { positionOf } from './file-index.ts';
import type { IndexedFile, QuickSnapshot } from './snapshot.ts';

/** The part of a snapshot that answers for single files. */
export function lookUpIn(
  indexed: IndexedFile[],
  readFacts: FactsReader,
  linesOf: (path: string) => Promise<FileCoverage | undefined>,
  elsewhere?: QuickSnapshot['fileAt'],
): Pick<QuickSnapshot, 'files' | 'fileAt' | 'outlinesOf' | 'outlineOf' | 'coverageOf'> {
  const files = indexed.filter((file) => !file.excluded);
  const fileAt = (path: string): IndexedFile | undefined => files[positionOf(files, path)] ?? elsewhere?.(path);
  const outlinesOf: QuickSnapshot['outlinesOf'] = async (wanted) =>
    (await readFacts(wanted)).map(({ outline }) => outline);
  return {
    files,
    fileAt,
    outlinesOf,
    outlineOf: async (path) => (await outlinesOf([fileAt(path) ?? []].flat().filter(isCode)))[0],
    coverageOf: async (path) => (fileAt(path)?.coverage ? linesOf(path) : undefined),
  };
}
