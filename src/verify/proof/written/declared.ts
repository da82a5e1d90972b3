import { declaredTests } from '../../../languages/declared-tests.ts';
import type { TestDeclaration } from '../../../languages/syntax/declarations.ts';
import { readTextOrEmpty } from '../../../system/files.ts';
import { git } from '../../../system/git.ts';
import { type WrittenTest, writtenTest } from './report.ts';

/** Empty where the commit lacks the file. */
export function textAt(root: string, commit: string, file: string): Promise<string> {
  return git(root, ['cat-file', 'blob', `${commit}:${file}`], { answers: [128] });
}

/** The tests of a file in the working tree. Those that `commit` lacks are new. */
export async function writtenTestsIn(root: string, file: string, commit?: string): Promise<WrittenTest[]> {
  const titleOf = ({ suites, name }: TestDeclaration): string =>
    [...suites.map((suite) => suite.name), name].join('\n');
  const before = commit === undefined ? undefined : await declaredTests(file, await textAt(root, commit, file));
  const known = before && new Set(before.map(titleOf));
  return (await declaredTests(file, readTextOrEmpty(root, file))).map((declaration) => {
    const test = writtenTest(file, declaration.name, [declaration.line, declaration.node.endLine]);
    if (declaration.skipped && !declaration.conditional) test.entry.verdict = 'skipped';
    return { ...test, isNew: known?.has(titleOf(declaration)) === false };
  });
}
