import type { Project } from '../config/project.ts';
import { type TestFinder, createTestFinder } from '../languages/test-finder.ts';
import { readTextIn } from '../system/files.ts';
import { isCode } from './describe-files.ts';
import { seenRuns } from './seen-runs.ts';
import type { QuickSnapshot } from './snapshot.ts';

export async function testFinder({ repository }: Project, snapshot: QuickSnapshot): Promise<TestFinder> {
  const tests = snapshot.files.filter((file) => file.role === 'test' && isCode(file));
  const outlines = await snapshot.outlinesOf(tests);
  const imports = new Map(tests.map((file, position) => [file.path, outlines[position]?.imports]));
  return createTestFinder(
    snapshot.files,
    (file) => imports.get(file) ?? [],
    (file) => readTextIn(repository.root, file),
    seenRuns(repository),
  );
}
