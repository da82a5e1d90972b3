import { checkNesting } from '../limits.ts';
import { declareTest, type TestDeclaration } from '../syntax/declarations.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { fieldText } from '../syntax/reading.ts';
import { type SpecBlock, type Clause, CLAUSE_TYPES, readClause } from './clauses.ts';
import { markSkips } from './skips.ts';

/** Words such as `in` and `test` mean nothing outside a suite. */
const MAY_HOLD_TESTS =
  /\b(scalatest|munit|specs2|utest|weaver|junit|zio\.test)\b|\b(extends|with)\s+[\w.]*(Spec|Suite|Test)|\bclass\s+\w+(Spec|Suite|Tests?)\b.*\bextends\b/;

export function findTests(root: SyntaxNode): TestDeclaration[] {
  if (!MAY_HOLD_TESTS.test(root.tree.text)) return [];
  const blocks = readBlocks(root);
  markSkips(root, blocks);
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

function readBlocks(root: SyntaxNode): SpecBlock[] {
  const blocks: SpecBlock[] = [];
  const open: SpecBlock[] = [];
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
