// Functions that are declared and not written yet.
import { parseFile } from '../../languages/parse.ts';
import type { SyntaxNode } from '../../languages/syntax/node.ts';
import { survey } from '../../languages/syntax/survey.ts';

const ANNOUNCED = /not.?(yet.?)?implemented|unimplemented|\btodo\b|\bfixme\b/i;
const GIVES_UP = /^(throw\b|raise\b|panic!?\(|(todo|unimplemented)!|return\b.*(errors\.New|Errorf)\()|^\?\?\?$/s;
const DOES_NOTHING = /^(pass|\.\.\.|return( (undefined|null|None|nil|0|false|''|""|\[\]|\{\}))?;?)$/;
const FOR_SUBCLASSES = /@(abc\.)?abstract|^class \w+\([^)]*\b(Protocol|ABC)\b/;

/** Spares the parsing of most files. */
export const MAY_HOLD_STUBS = new RegExp(`${ANNOUNCED.source}|\\?\\?\\?|(^|:)\\s*(pass|\\.\\.\\.)\\s*$`, 'im');

export interface DeclaredFunction {
  symbol: string;
  lines: [number, number];
  /** Its text up to its body. */
  signature: string;
  isStub: boolean;
}

export async function declaredFunctions(file: string, text: string): Promise<DeclaredFunction[]> {
  const parsed = await parseFile(file, text);
  return (parsed ? survey(parsed).functions : []).map(({ symbol, node }) => {
    const body = node.childForFieldName('body');
    const head = text.slice(node.startIndex, body?.startIndex ?? node.endIndex);
    const signature = head
      .replace(/\n\s*#.*/g, '')
      .replace(/\s+/g, ' ')
      .trim();
    return { symbol, lines: [node.line, node.endLine], signature, isStub: body !== null && isStub(symbol, node, body) };
  });
}

function isStub(symbol: string, node: SyntaxNode, body: SyntaxNode): boolean {
  const around = [node.parent?.type === 'decorated_definition' ? node.parent : null, node.closest('class_definition')];
  if (around.some((each) => FOR_SUBCLASSES.test(each?.text.split(/\bdef /, 1)[0] ?? ''))) return false;
  const [only, second] = statementsOf(body);
  if (second !== undefined) return false;
  const isAnnounced = ANNOUNCED.test(node.text.slice(node.text.indexOf('(')));
  if (only !== undefined && GIVES_UP.test(only)) return isAnnounced || only === '???';
  if (only !== undefined && !DOES_NOTHING.test(only)) return false;
  // An empty method is more often a hook than work to do.
  return isAnnounced || (/^(pass|\.\.\.)$/.test(only ?? '') && !symbol.includes('.'));
}

/** Without comments and docstrings. */
function statementsOf(body: SyntaxNode): string[] {
  if (!/block$|^statement_list$/.test(body.type)) return [body.text];
  return body.namedChildren
    .filter(
      ({ type, firstNamedChild }) =>
        !type.endsWith('comment') && !(type === 'expression_statement' && firstNamedChild?.type === 'string'),
    )
    .flatMap(statementsOf);
}
