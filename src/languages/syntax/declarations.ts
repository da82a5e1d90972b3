import type { SyntaxNode } from './node.ts';

export interface SkipMarker {
  /** The modifier, option, decorator, attribute or call that skips. */
  node: SyntaxNode;
  conditional: boolean;
}

export interface EnclosingSuite {
  name: string;
  node: SyntaxNode;
}

/** One declaration, however many rows its table has. */
export interface TestDeclaration {
  /** A title without its quotes, or a function's name. A computed title is its source text. */
  name: string;
  /** The suites, classes or modules around it, outermost first. */
  suites: EnclosingSuite[];
  /** 1-based: where `node` starts. */
  line: number;
  /** The whole declaration: a call, or a function with its decorators. Rust's attributes are the siblings before it. */
  node: SyntaxNode;
  /** The function that the runner calls, or in Scala the block. Undefined for a todo, or a function from elsewhere. */
  callback: SyntaxNode | undefined;
  skipped: boolean;
  /** Whether it is skipped, and only under some condition. */
  conditional: boolean;
  /** Every marker that skips it, those of its suites and file included. */
  skips: SkipMarker[];
}

export function declareTest(
  test: Pick<TestDeclaration, 'name' | 'suites' | 'node' | 'callback' | 'skips'>,
): TestDeclaration {
  const { name, suites, node, callback, skips } = test;
  const skipped = skips.length > 0;
  const conditional = skipped && skips.every((skip) => skip.conditional);
  return { name, suites, line: node.line, node, callback, skipped, conditional, skips };
}

/** Whether a node of one of the `branching` types lies between `node` and `boundary`. */
export function isUnderCondition(node: SyntaxNode, boundary: SyntaxNode, branching: readonly string[]): boolean {
  const branch = node.closest(branching);
  return branch !== null && boundary.contains(branch);
}

/** A function that may skip the test that runs it, by itself or through the functions that it uses. */
export interface SkippingRoutine {
  skips: SkipMarker[];
  uses: { routine: SkippingRoutine; conditional: boolean }[];
}

export function skipsReachedFrom(start: SkippingRoutine): SkipMarker[] {
  const reached = new Map([[start, false]]);
  for (const [{ uses }, conditional] of reached) {
    for (const use of uses) if (!reached.has(use.routine)) reached.set(use.routine, conditional || use.conditional);
  }
  return [...reached].flatMap(([{ skips }, conditional]) => (conditional ? skips.map(onlySometimes) : skips));
}

export function onlySometimes({ node }: SkipMarker): SkipMarker {
  return { node, conditional: true };
}
