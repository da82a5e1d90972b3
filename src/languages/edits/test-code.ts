import { parseFile } from '../parse.ts';
import { type Unread, unreadParts } from '../syntax/unread.ts';
import { readTerms } from './read-terms.ts';
import type { EditRules } from './rules.ts';
import type { TextRange, Term } from './term.ts';

export interface DeclaredTest extends TextRange {
  name: string;
  /** Outermost first. */
  suites: string[];
  line: number;
  endLine: number;
  skipped: boolean;
}

/** One version of a file, as the fence, the cut and `heal vet` read it. */
export interface TestCode {
  path: string;
  text: string;
  root: Term;
  rules: EditRules;
  tests: DeclaredTest[];
  /** In a source file, the parts that are there for its tests alone. */
  testParts: TextRange[];
  /** What did not parse. */
  unread: Unread[];
}

/** Undefined when there is no grammar for the path. Throws SyntaxLimitError. */
export async function readTestCode(path: string, text: string): Promise<TestCode | undefined> {
  const file = await parseFile(path, text);
  if (!file) return undefined;
  const rules = await file.language.edits();
  const declarations = file.syntax.findTests(file.root);
  const tests = declarations.map(({ name, suites, node, line, skipped }) => ({
    name,
    suites: suites.map((suite) => suite.name),
    start: node.startIndex,
    end: node.endIndex,
    line,
    endLine: node.endLine,
    skipped,
  }));
  const testParts = (file.syntax.findTestCode?.(file.root, declarations) ?? []).map((node) => ({
    start: node.startIndex,
    end: node.endIndex,
  }));
  return {
    path,
    text,
    root: readTerms(file, rules.vocabulary),
    rules,
    tests,
    testParts,
    unread: unreadParts(file.root),
  };
}
