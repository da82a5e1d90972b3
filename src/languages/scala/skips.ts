import { isUnderCondition, type SkipMarker } from '../syntax/declarations.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { declaredName, fieldText } from '../syntax/reading.ts';
import type { SpecBlock } from './clauses.ts';

const SKIP_WORD = /\b(pending|cancel|assume(True|False|That|NotNull)?|skipped|skipAll(If|Unless)?|munitIgnore)\b/g;
const SET_UP = /^(withFixture|before(Each|All))$/;
const BRANCHING = ['if_expression', 'case_clause'];
const STATEMENTS = /^(block|indented_block|template_body|if_expression|case_clause|lambda_expression)$/;
const MAX_HELPERS = 50;

/** Notes on each block the statements that skip it from within, and the calls of the file's helpers that do. */
export function markSkips(root: SyntaxNode, blocks: SpecBlock[]): void {
  const helpers = new Set<string>();

  function search(pattern: RegExp, isHelper: boolean): void {
    for (const { index, 0: text } of root.tree.text.matchAll(pattern)) {
      const word = root.namedDescendantForIndex(index, index + text.length);
      const block = word.type === 'identifier' ? blocks.findLast(({ node }) => node.contains(word)) : undefined;
      if (!block) continue;
      const skip = text === 'munitIgnore' ? overridden(word) : skipAt(word, block, isHelper);
      if (!skip) continue;
      const method = block.kind === 'suite' ? fieldText(skip.node.closest('function_definition'), 'name') : undefined;
      if (block.kind !== 'suite' || /^(skipAll|munit)/.test(text) || SET_UP.test(method ?? '')) block.skips.push(skip);
      else if (method && /^\w+$/.test(method) && helpers.size < MAX_HELPERS) helpers.add(method);
    }
  }

  search(SKIP_WORD, false);
  for (const helper of helpers) search(new RegExp(`\\b${helper}\\b`, 'g'), true);
}

function overridden(word: SyntaxNode): SkipMarker | undefined {
  const value = fieldText(word.parent, 'body') ?? fieldText(word.parent, 'value');
  return value && value !== 'false' ? { node: word, conditional: value !== 'true' } : undefined;
}

function skipAt(word: SyntaxNode, block: SpecBlock, isHelper: boolean): SkipMarker | undefined {
  let node = word;
  while (node.parent?.type === 'call_expression' && node.parent.firstNamedChild === node) node = node.parent;
  if (!isStatement(node, block) || (!isHelper && isOwnName(word, block))) return undefined;
  const conditional =
    isHelper || /^assume|If$|Unless$/.test(word.text) || isUnderCondition(node, block.node, BRANCHING);
  return { node, conditional };
}

/** As opposed to an operand, as in `queue.pending` and `assert(pending)`. */
function isStatement(node: SyntaxNode, { body }: SpecBlock): boolean {
  const { parent } = node;
  if (node === body || parent === body || STATEMENTS.test(parent?.type ?? '')) return true;
  return parent?.type === 'function_definition' && parent.childForFieldName('body') === node;
}

/** Whether a variable, method or parameter around the word has taken it. */
function isOwnName({ text, parent }: SyntaxNode, block: SpecBlock): boolean {
  const declares = (node: SyntaxNode): boolean =>
    (declaredName(node) ?? fieldText(node, 'pattern') ?? fieldText(node, 'parameters')) === text;
  if (!new RegExp(`\\b(val|var|def)\\s+${text}\\b|\\b${text}\\s*=>`).test((block.around[0] ?? block).node.text))
    return false;
  let scope = parent;
  while (scope && !scope.namedChildren.some(declares)) scope = scope.parent;
  return scope !== null;
}
