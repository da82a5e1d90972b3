import { checkNesting } from '../limits.ts';
import { declareTest, isUnderCondition, type SkipMarker, type TestDeclaration } from '../syntax/declarations.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { fieldText } from '../syntax/reading.ts';
import { type Clause, CLAUSE_TYPES, readClause } from './clauses.ts';

interface Block extends Clause {
  /** Outermost first. */
  around: Block[];
  holdsTests?: boolean;
}

/** Words such as `in` and `test` mean nothing outside a suite. */
const MAY_HOLD_TESTS =
  /\b(scalatest|munit|specs2|utest|weaver|junit|zio\.test)\b|\b(extends|with)\s+[\w.]*(Spec|Suite|Test)|\bclass\s+\w+(Spec|Suite|Tests?)\b.*\bextends\b/;

const SKIP_WORD = /\b(pending|cancel|assume(True|False|That|NotNull)?|skipped|skipAll(If|Unless)?|munitIgnore)\b/g;
const BRANCHING = ['if_expression', 'case_clause'];
const STATEMENTS = /^(block|indented_block|template_body|if_expression|case_clause|lambda_expression)$/;

export function findTests(root: SyntaxNode): TestDeclaration[] {
  if (!MAY_HOLD_TESTS.test(root.tree.text)) return [];
  const blocks = readBlocks(root);
  for (const { index, 0: word } of root.tree.text.matchAll(SKIP_WORD)) {
    const node = root.namedDescendantForIndex(index, index + word.length);
    const block = node.type === 'identifier' ? blocks.findLast((block) => block.node.contains(node)) : undefined;
    const skip = block && node.text === word ? skipAt(node, block) : undefined;
    if (skip) block?.skips.push(skip);
  }
  return blocks
    .filter(({ kind, holdsTests }) => kind !== 'suite' && !holdsTests)
    .map(({ name, node, body, skips, around }) =>
      declareTest({
        name,
        node,
        callback: body,
        suites: around.map(({ name, node }) => ({ name, node })),
        skips: [...around.flatMap((outer) => outer.skips), ...skips],
      }),
    );
}

function readBlocks(root: SyntaxNode): Block[] {
  const blocks: Block[] = [];
  const open: Block[] = [];
  for (const node of root.descendantsOfType(CLAUSE_TYPES)) {
    while (node.startIndex >= (open.at(-1)?.node.endIndex ?? Infinity)) open.pop();
    const outer = open.at(-1);
    if (outer?.kind === 'test' || (outer?.body && node.startIndex < outer.body.startIndex)) continue;
    const clause = readClause(node);
    if (!clause || (outer?.kind === 'either' && !isNested(clause, outer))) continue;
    if (outer && clause.kind !== 'suite') outer.holdsTests = true;
    const block = { ...clause, around: [...open] };
    blocks.push(block);
    checkNesting(open.push(block));
  }
  return blocks;
}

/** uTest and specs2 nest with the word that also declares a test. A class inside a test is only a fixture. */
function isNested(inner: Clause, outer: Clause): boolean {
  return inner.kind === 'either' || (inner.kind === 'test' && fieldText(outer.node, 'operator') === '>>');
}

function skipAt(word: SyntaxNode, block: Block): SkipMarker | undefined {
  const { parent, text } = word;
  if (text === 'munitIgnore') {
    const value = fieldText(parent, 'body') ?? fieldText(parent, 'value');
    return value && value !== 'false' ? { node: word, conditional: value !== 'true' } : undefined;
  }
  const node = parent?.type === 'call_expression' && parent.firstNamedChild === word ? parent : word;
  if (!isStatement(node, block) || (node === word && isVariable(word, block))) return undefined;
  if (block.kind === 'suite' && !text.startsWith('skipAll') && !isInSetUp(node)) return undefined;
  const conditional = /^assume|If$|Unless$/.test(text) || isUnderCondition(node, block.node, BRANCHING);
  return { node, conditional };
}

/** As opposed to an operand, as in `queue.pending` and `assert(pending)`. */
function isStatement(node: SyntaxNode, { body }: Block): boolean {
  return node === body || node.parent === body || STATEMENTS.test(node.parent?.type ?? '');
}

function isVariable(word: SyntaxNode, block: Block): boolean {
  const scope = (block.around[0] ?? block).node.text;
  return new RegExp(`\\b(val|var|def)\\s+${word.text}\\b|\\b${word.text}\\s*=>`).test(scope);
}

function isInSetUp(node: SyntaxNode): boolean {
  return /^(withFixture|before(Each|All))$/.test(fieldText(node.closest('function_definition'), 'name') ?? '');
}
