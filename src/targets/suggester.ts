import type { IndexedFile, Snapshot } from '../indexer/snapshot.ts';
import { homeOf } from '../languages/pairing/names.ts';
import { folderOf } from '../languages/paths/segments.ts';
import { type TestFileSuggester, testFileSuggester } from '../languages/suggest.ts';

/** Places new tests by the habits of this project's own. */
export function suggesterOf({ files }: Snapshot): TestFileSuggester {
  return testFileSuggester(files.filter(showsHabit).map(({ path }) => path));
}

/** A module among the sources that holds no tests, such as `t_test.js`, is only named like one. */
function showsHabit({ role, path, tests }: IndexedFile): boolean {
  return role === 'test' && (tests?.total !== 0 || homeOf(path) !== folderOf(path));
}
