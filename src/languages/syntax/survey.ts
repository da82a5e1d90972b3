import { memoize } from '../../system/collections.ts';
import type { TestDeclaration } from './declarations.ts';
import { collectFunctions, type FoundFunction } from './functions.ts';
import type { SyntaxNode } from './node.ts';
import type { Syntax } from './syntax.ts';

export interface Survey {
  /** Production functions, with the symbols of the outline. */
  functions: FoundFunction[];
  imports: string[];
  tests: TestDeclaration[];
  /** The outermost nodes that hold test code, in source order. */
  testCode: SyntaxNode[];
}

const searchedTypes = memoize(({ functions, scopes, decisions, imports }: Syntax) =>
  Object.keys({ ...functions, ...scopes, ...decisions, ...imports }),
);

/** Everything comes from one native search of the tree: walking it from JavaScript costs more than parsing it. */
export function survey({ syntax, root }: { syntax: Syntax; root: SyntaxNode }): Survey {
  const types = searchedTypes(syntax).filter((type) => root.tree.text.includes(syntax.keywords?.[type] ?? ''));
  const tests = syntax.findTests(root);
  const testCode = outermost(
    syntax.findTestCode?.(root, tests) ?? tests.map((test) => test.suites[0]?.node ?? test.node),
  );
  const tail = syntax.importsOnlyAtTop && startOfTail(root, testCode);
  const nodes = root.descendantsOfType(types, tail);
  const imports = new Set(syntax.findOtherImports?.(root));
  for (const node of nodes) syntax.imports[node.type]?.(node).forEach((specifier) => imports.add(specifier));
  const functions = collectFunctions(
    syntax,
    outside(testCode, nodes),
    syntax.findRoutes?.(root, tail?.startIndex) ?? [],
  );
  return { functions, imports: [...imports], tests, testCode };
}

/** The test code from which on the file holds nothing else. In a test file that is nearly all of it. */
function startOfTail({ tree: { parsed } }: SyntaxNode, testCode: SyntaxNode[]): SyntaxNode | undefined {
  let tail: SyntaxNode | undefined;
  for (const node of testCode.toReversed()) {
    if (/[^\s;)}]/.test(parsed.slice(node.endIndex, tail?.startIndex).replace(/^[ \t]*\/\/.*/gm, ''))) break;
    tail = node;
  }
  return tail;
}

function outermost(nodes: SyntaxNode[]): SyntaxNode[] {
  const kept: SyntaxNode[] = [];
  for (const node of nodes.sort((a, b) => a.startIndex - b.startIndex || b.endIndex - a.endIndex)) {
    if (!kept.at(-1)?.contains(node)) kept.push(node);
  }
  return kept;
}

/** Both lists are in source order. */
function outside(regions: SyntaxNode[], nodes: SyntaxNode[]): SyntaxNode[] {
  if (regions.length === 0) return nodes;
  let next = 0;
  return nodes.filter((node) => {
    while ((regions[next]?.endIndex ?? Infinity) <= node.startIndex) next++;
    return node.startIndex < (regions[next]?.startIndex ?? Infinity);
  });
}
