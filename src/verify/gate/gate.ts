import { openCodebase, type FileTree } from '../../languages/assertions/codebase.ts';
import { blind, type TestTrace, observeTests } from '../../languages/assertions/observe.ts';
import { remarksOf } from '../../languages/comments.ts';
import { SyntaxLimitError } from '../../languages/limits.ts';
import { parseFile, type TestDeclaration } from '../../languages/parse.ts';
import { describeUnread, type Unread, unreadParts } from '../../languages/syntax/unread.ts';
import { judge } from './judge.ts';
import type { FileVerdict, TestVerdict } from './verdict.ts';

/** Judges `text` as the content of `path`. The tests are in source order. */
export type Gate = (path: string, text: string) => Promise<FileVerdict>;

export interface ExaminedTest {
  declaration: TestDeclaration;
  observation: TestTrace;
  verdict: TestVerdict;
}

/** With a `reason`, the file could not be read in full, and may hold more tests than these. */
export type TestExaminer = (path: string, text: string) => Promise<{ tests: ExaminedTest[]; reason?: string }>;

/** Helper files are read once, so make a new gate when they may have changed. */
export function createGate(tree: FileTree): Gate {
  const examine = createExaminer(tree);
  return async (file, text) => {
    const examined = await examine(file, text);
    const tests = examined.tests.map(({ verdict }) => verdict);
    const reason = examined.reason ?? (tests.length === 0 ? 'No test was found in it.' : undefined);
    const unread = examined.reason !== undefined;
    return { file, verdict: verdictOfFile(tests, unread), ...(reason && { reason }), ...(unread && { unread }), tests };
  };
}

export function createExaminer(tree: FileTree): TestExaminer {
  const codebase = openCodebase(tree);
  return async (path, text) => {
    try {
      const file = await parseFile(path, text);
      if (!file) return { tests: [], reason: 'heal has no grammar for its language.' };
      const declarations = file.syntax.findTests(file.root);
      const unread = unreadParts(file.root);
      const fault = unread.length > 0 ? describeUnread(unread) : undefined;
      const readable = readableAmong(declarations, unread);
      const observations =
        readable.size === 0 ? [] : observeTests(file, declarations, await file.language.assertions(), codebase);

      const tests = declarations.map((declaration, at) =>
        examined(declaration, (readable.has(declaration) ? observations[at] : undefined) ?? blind(fault ?? '')),
      );
      return { tests, reason: fault && `Its ${fault}.` };
    } catch (error) {
      if (error instanceof SyntaxLimitError) return { tests: [], reason: `It was not parsed: ${error.reason}.` };
      throw error;
    }
  };
}

/** What does not parse outside the tests could be a helper or hook of any of them. */
function readableAmong(tests: TestDeclaration[], unread: Unread[]): Set<TestDeclaration> {
  const touches = ({ node }: TestDeclaration, { start, end }: Unread): boolean =>
    node.startIndex <= end && start <= node.endIndex;
  const isInTest = ({ start, end }: Unread): boolean =>
    tests.some(({ node }) => node.startIndex <= start && end <= node.endIndex);
  return new Set(unread.every(isInTest) ? tests.filter((test) => !unread.some((part) => touches(test, part))) : []);
}

function examined(declaration: TestDeclaration, observation: TestTrace): ExaminedTest {
  const { name, suites, line, node } = declaration;
  const isQuiet = observation.checks.some(({ kind }) => kind === 'quiet');
  const judgement = judge(observation, name, isQuiet ? `${name}\n${remarksOf(declaration)}` : name);
  const isInDoubt = judgement.rule === 'mock_only' || judgement.stars === 1;
  const verdict: TestVerdict = {
    name,
    suites: suites.map((suite) => suite.name),
    line,
    end_line: node.endLine,
    ...judgement,
    ...(isInDoubt && observation.checks.some(({ observable }) => observable) && { checks_output: true }),
    ...(observation.privateMember && { private_member: observation.privateMember }),
  };
  return { declaration, observation, verdict };
}

function verdictOfFile(tests: TestVerdict[], unread: boolean): FileVerdict['verdict'] {
  const count = (wanted: TestVerdict['verdict']): number => tests.filter(({ verdict }) => verdict === wanted).length;
  if (count('unchecked') === tests.length) return 'unchecked';
  if (count('reject') === 0) return unread ? 'unchecked' : 'keep';
  return count('reject') === tests.length ? 'drop' : 'partial';
}
