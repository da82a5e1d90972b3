// Which changed files hold tests, and which old file each of them continues.
import { fileNameOf, folderOf } from '../../../languages/paths/segments.ts';
import { mayHoldInlineTests } from '../../../languages/project-files.ts';
import { languageNameOf, languageOf } from '../../../languages/table.ts';
import { isTestData } from '../../../languages/test-data.ts';
import type { TreeChange } from './changes.ts';

export function testChanges(changes: TreeChange[]): TreeChange[] {
  const holdsTests = ({ path, formerPath = path, role, formerRole, before, after }: TreeChange): boolean =>
    [role, formerRole].includes('test') || mayHoldInlineTests(formerPath, before) || mayHoldInlineTests(path, after);
  const code = changes.filter(
    ({ path, formerPath = path }) => languageNameOf(formerPath) !== null && !isTestData(formerPath),
  );
  return withMoves(code.filter(holdsTests)).map((change) =>
    isStillCollected(change) ? change : { ...change, after: undefined },
  );
}

/** git sees no move to a file that it does not track yet. */
function withMoves(changes: TreeChange[]): TreeChange[] {
  const added = new Set(changes.filter(({ before }) => before === undefined));
  const others = changes.filter((change) => !added.has(change));
  const moved = others.map((old) => {
    if (old.after !== undefined) return old;
    const lines = old.before?.split('\n').filter((line) => line.trim().length > 10) ?? [];
    const heir = [...added].find(({ path, after }) => {
      const kept = new Set(after?.split('\n'));
      return (
        fileNameOf(path) === fileNameOf(old.path) || lines.filter((line) => kept.has(line)).length > lines.length / 2
      );
    });
    return heir && added.delete(heir)
      ? { ...heir, formerPath: old.path, formerRole: old.role, before: old.before }
      : old;
  });
  return [...moved, ...added];
}

/** A file that was renamed out of the runner's sight has lost its tests. */
function isStillCollected({ path, formerPath = path, role, formerRole }: TreeChange): boolean {
  if (formerRole === 'test' && (role !== 'test' || languageNameOf(path) === null)) return false;
  const isNamedAsTest = (file: string): boolean => languageOf(file)?.paths.test.test(fileNameOf(file)) === true;
  return folderOf(path) !== folderOf(formerPath) || isNamedAsTest(path) || !isNamedAsTest(formerPath);
}
