import { edits as go } from '../go/edits.ts';
import { edits as javascript } from '../javascript/edits.ts';
import { firstError } from '../outline.ts';
import { parseFile } from '../parse.ts';
import { edits as python } from '../python/edits.ts';
import { edits as rust } from '../rust/edits.ts';
import { edits as scala } from '../scala/edits.ts';
import { languageOf } from '../table.ts';
import { readTerms } from './read-terms.ts';
import type { EditRules } from './rules.ts';
import type { Span, Term } from './term.ts';

const RULES: Record<string, EditRules> = { javascript, python, rust, go, scala };

export interface DeclaredTest extends Span {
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
  testParts: Span[];
  /** The first line that did not parse. */
  errorLine: number | undefined;
}

/** Undefined when there is no grammar for the path. Throws SyntaxLimitError. */
export async function readTestCode(path: string, text: string): Promise<TestCode | undefined> {
  const file = await parseFile(path, text);
  const rules = file && RULES[file.language.id];
  if (!file || !rules) return undefined;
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
  const errorLine = file.root.hasError ? firstError(file.root).line : undefined;
  return { path, text, root: readTerms(file, rules.vocabulary), rules, tests, testParts, errorLine };
}

/** The paths at which a file may lie that is loaded with this one, although nothing imports it. */
export function loadedWith(path: string): string[] {
  const names = RULES[languageOf(path)?.id ?? '']?.loadedWith ?? [];
  const folders = ['', ...[...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1))];
  return folders.flatMap((folder) => names.map((name) => folder + name));
}

/** Whether some runner reads the file by itself, so that it reaches tests which never import it. */
export function configuresRunner(path: string): boolean {
  return Object.values(RULES).some(({ configuration }) => configuration.test(path));
}
