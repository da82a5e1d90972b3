// The gaps that coverage cannot see, as far as what was stored of them still holds.
import type { IndexedFile, Snapshot } from '../indexer/snapshot.ts';
import type { FunctionOutline } from '../languages/outline.ts';
import { readConditions } from '../store/conditions.ts';
import { type UnnoticedIn, readUnnoticed } from '../store/unnoticed.ts';
import type { Repository } from '../system/repository.ts';
import { readTestCode, textOfFunction } from './grounds.ts';
import type { Gap } from './target.ts';

export interface Unnoticed {
  /** Whether the file may have some. */
  has(file: IndexedFile): boolean;
  hasFixes(file: IndexedFile): boolean;
  /** `source` is the file's lines. */
  gapsIn(file: IndexedFile, functions: readonly FunctionOutline[], source: string[]): Gap[];
}

export async function readUnnoticedGaps(repository: Repository, snapshot: Snapshot): Promise<Unnoticed> {
  const [survivors, fixes] = [readUnnoticed(repository, 'survivors'), readUnnoticed(repository, 'fixes')];
  const conditions = readConditions(repository);
  const tests = survivors.size + fixes.size > 0 ? await readTestCode(repository.root, snapshot) : undefined;
  const conditionsIn = ({ path, contentId }: IndexedFile): Gap[] => {
    const measured = conditions.get(path);
    const open = measured?.contentId === contentId ? measured.open : [];
    return open.map((condition) => ({ kind: 'condition', ...condition }));
  };
  return {
    has: (file) => survivors.has(file.path) || fixes.has(file.path) || conditionsIn(file).length > 0,
    hasFixes: ({ path }) => fixes.has(path),
    gapsIn(file, functions, source) {
      const standing = <Fault extends { offset: number }>(
        stored: (Omit<UnnoticedIn<'fixes'>, 'faults'> & { faults: Fault[] })[] = [],
      ): (Fault & { line: number })[] =>
        stored.flatMap(({ symbol, grounds, faults, tests: reaching }) => {
          const fn = functions.find((each) => each.symbol === symbol);
          const now = fn && tests?.groundsOf(file.path, symbol, textOfFunction(source, functions, symbol), reaching);
          return fn && now === grounds ? faults.map((fault) => ({ ...fault, line: fn.start + fault.offset })) : [];
        });
      return [
        ...standing(fixes.get(file.path)).map(({ line, commit, subject }): Gap => ({
          kind: 'fix',
          line,
          commit,
          subject,
        })),
        ...standing(survivors.get(file.path)).map(({ line, id, change }): Gap => ({
          kind: 'survivor',
          line,
          id,
          change,
        })),
        ...conditionsIn(file),
      ];
    },
  };
}
