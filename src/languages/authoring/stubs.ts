// Functions that are declared and not written yet.
import { parseFile } from '../parse.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { isDocstring, partsOf } from '../syntax/reading.ts';
import { survey } from '../syntax/survey.ts';
import { languageOf } from '../table.ts';
import type { StubRules } from './rules.ts';

const ANNOUNCED = /not.?(yet.?)?implemented|unimplemented|\btodo\b|\bfixme\b/i;

/** Spares the parsing of most files. */
export async function mayHoldStubs(file: string, text: string): Promise<boolean> {
  return ANNOUNCED.test(text) || (await languageOf(file)?.authoring())?.stubs.marks?.hint.test(text) === true;
}

export interface DeclaredFunction {
  symbol: string;
  lines: [number, number];
  /** Its text up to its body. */
  signature: string;
  isStub: boolean;
}

export async function declaredFunctions(file: string, text: string): Promise<DeclaredFunction[]> {
  const parsed = await parseFile(file, text);
  if (!parsed) return [];
  const { stubs } = await parsed.language.authoring();
  return survey(parsed).functions.map(({ symbol, node }) => {
    const body = node.childForFieldName('body');
    const head = text.slice(node.startIndex, body?.startIndex ?? node.endIndex);
    const signature = head
      .replace(/\n\s*#.*/g, '')
      .replace(/\s+/g, ' ')
      .trim();
    return {
      symbol,
      lines: [node.line, node.endLine],
      signature,
      isStub: body !== null && isStub(stubs, symbol, node, body),
    };
  });
}

function isStub(rules: StubRules, symbol: string, node: SyntaxNode, body: SyntaxNode): boolean {
  const [only, second] = statementsOf(body);
  if (second !== undefined || rules.isAbstract?.(node)) return false;
  if (only !== undefined && rules.marks?.test(only, symbol.includes('.'))) return true;
  const isEmpty = only === undefined || rules.givesUp.test(only) || rules.doesNothing.test(only);
  return isEmpty && ANNOUNCED.test(node.text.slice(node.text.indexOf('(')));
}

/** Without comments and docstrings. */
function statementsOf(body: SyntaxNode): string[] {
  if (!body.type.endsWith('block')) return [body.text];
  return partsOf(body)
    .filter((part) => !isDocstring(part))
    .flatMap(statementsOf);
}
