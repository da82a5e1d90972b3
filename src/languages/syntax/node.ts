import { countStartingBy, pointAt, type Position } from './positions.ts';
import { type NodeMethods, type RawNode, type RawTree, type Runtime, WORDS_PER_NODE } from './runtime.ts';

/** What a grammar's type ids mean, filled in as they are met. */
export type NodeKinds = Map<number, { type: string; isNamed: boolean }>;

export interface SyntaxTree {
  runtime: Runtime;
  raw: RawTree;
  text: string;
  /** The text that the grammar was given, with its mends. */
  parsed: string;
  grammar: (text: string, shown?: string, rewrapped?: boolean) => SyntaxNode;
  /** Where the lines of `text` start, when those of `parsed` may start elsewhere. */
  lineStarts: number[] | undefined;
  /** What was blanked so that the rest would parse. */
  setAside?: { start: number; end: number }[];
  kinds: NodeKinds;
  nodes: Map<number, SyntaxNode>;
  /** A node whose ancestors are all known. The next search for a parent starts from it. */
  lastPlaced?: SyntaxNode;
}

/** A node of a syntax tree, with tree-sitter's names. One node is always one object, so `===` and `Set` work. */
export class SyntaxNode {
  readonly tree: SyntaxTree;
  readonly id: number;
  readonly type: string;
  readonly isNamed: boolean;
  /** In UTF-16 units, as JavaScript strings count. */
  readonly startIndex: number;
  /** 1-based. */
  readonly line: number;
  private readonly methods: NodeMethods;
  private readonly idLow: number;
  private readonly idHigh: number;
  private readonly row: number;
  private readonly columnByte: number;
  private readonly alias: number;
  private end = -1;
  private placed: SyntaxNode[] | undefined = undefined;
  /** Set only once all the ancestors are known too. */
  private knownParent: SyntaxNode | null | undefined = undefined;

  static rootOf(tree: SyntaxTree): SyntaxNode {
    const root = SyntaxNode.receive(tree, tree.raw.rootNode(), 0);
    root.knownParent = null;
    return (tree.lastPlaced = root);
  }

  private static receive(tree: SyntaxTree, typeId: number, at: number): SyntaxNode {
    const words = tree.runtime.nodeTransferArray;
    // Addresses are multiples of eight, and what is left of their low word is a fast key.
    const id = ((words[at] as number) >>> 3) + (words[at + 1] as number) * 2 ** 29;
    let node = tree.nodes.get(id);
    if (!node) tree.nodes.set(id, (node = new SyntaxNode(tree, id, typeId, words, at)));
    return node;
  }

  private constructor(tree: SyntaxTree, id: number, typeId: number, words: Uint32Array, at: number) {
    this.tree = tree;
    this.id = id;
    this.methods = tree.runtime.NodeMethods;
    this.idLow = words[at] as number;
    this.idHigh = words[at + 1] as number;
    this.startIndex = (words[at + 2] as number) >>> 1;
    this.row = words[at + 3] as number;
    this.line = (tree.lineStarts ? pointAt(tree.lineStarts, this.startIndex).row : this.row) + 1;
    this.columnByte = words[at + 4] as number;
    this.alias = words[at + 5] as number;
    let kind = tree.kinds.get(typeId);
    if (!kind) {
      kind = { type: this.methods.type(this.send()), isNamed: this.methods.isNamed(tree.raw) };
      tree.kinds.set(typeId, kind);
    }
    this.type = kind.type;
    this.isNamed = kind.isNamed;
  }

  get endIndex(): number {
    return this.end < 0 ? (this.end = this.methods.endIndex(this.send())) : this.end;
  }

  get text(): string {
    return this.tree.text.slice(this.startIndex, this.endIndex);
  }

  get startPosition(): Position {
    if (this.tree.lineStarts) return pointAt(this.tree.lineStarts, this.startIndex);
    return { row: this.row, column: this.columnByte >>> 1 };
  }

  get endPosition(): Position {
    if (this.tree.lineStarts) return pointAt(this.tree.lineStarts, this.endIndex);
    this.methods.endPosition(this.send());
    const point = this.tree.runtime.pointTransferArray;
    return { row: point[0] as number, column: point[1] as number };
  }

  /** 1-based: the last line that holds any of the node's text, blank space aside. */
  get endLine(): number {
    let line = this.endPosition.row + 1;
    const { text } = this.tree;
    for (let at = this.endIndex - 1; at > this.startIndex && (text[at] ?? '\n') <= ' '; at--) {
      if ((text[at] ?? '\n') === '\n') line--;
    }
    return line;
  }

  get hasError(): boolean {
    if (this.tree.setAside && this.knownParent === null) return true;
    return this.methods.hasError(this.send());
  }

  /**
   * tree-sitter searches from the root each time, which is quadratic on deep or wide trees, and goes astray beside
   * tokens of no width. This goes on from the last find.
   */
  get parent(): SyntaxNode | null {
    if (this.knownParent !== undefined) return this.knownParent;
    let start = this.tree.lastPlaced as SyntaxNode;
    while (start.knownParent && !start.surrounds(this)) start = start.knownParent;
    const pending = [start];
    for (let above; this.knownParent === undefined && (above = pending.pop());) {
      const children = above.placedChildren();
      for (let at = countStartingBy(children, startOf, this.startIndex) - 1; children[at]?.contains(this); at--) {
        pending.push(children[at] as SyntaxNode);
      }
      this.tree.lastPlaced = above;
    }
    return this.knownParent ?? null;
  }

  get children(): SyntaxNode[] {
    return this.many(this.methods.children(this.send()));
  }

  get namedChildren(): SyntaxNode[] {
    return this.many(this.methods.namedChildren(this.send()));
  }

  get firstChild(): SyntaxNode | null {
    return this.one(this.methods.firstChild(this.send()));
  }

  get firstNamedChild(): SyntaxNode | null {
    return this.one(this.methods.firstNamedChild(this.send()));
  }

  get lastNamedChild(): SyntaxNode | null {
    return this.one(this.methods.lastNamedChild(this.send()));
  }

  get nextSibling(): SyntaxNode | null {
    return this.sibling(1, false);
  }

  get previousSibling(): SyntaxNode | null {
    return this.sibling(-1, false);
  }

  get nextNamedSibling(): SyntaxNode | null {
    return this.sibling(1, true);
  }

  get previousNamedSibling(): SyntaxNode | null {
    return this.sibling(-1, true);
  }

  childForFieldName(field: string): SyntaxNode | null {
    return this.one(this.methods.childForFieldName(this.send(), field));
  }

  /** `index` counts all children, named or not. */
  fieldNameForChild(index: number): string | undefined {
    return this.methods.fieldNameForChild(this.send(), index);
  }

  childrenForFieldName(field: string): SyntaxNode[] {
    return this.many(this.methods.childrenForFieldName(this.send(), field));
  }

  /**
   * In source order, an outer node first. It takes in this node, and keywords that are spelt like a type. The search
   * ends with the line on which `until` starts.
   */
  descendantsOfType(types: string | readonly string[], until?: SyntaxNode): SyntaxNode[] {
    const wanted = typeof types === 'string' ? [types] : types;
    const end = until && { row: until.row + 1, column: 0 };
    return this.many(this.methods.descendantsOfType(this.send(), wanted, undefined, end));
  }

  namedDescendantForIndex(start: number, end = start): SyntaxNode {
    return this.one(this.methods.namedDescendantForIndex(this.send(), start, end)) ?? this;
  }

  /** The nearest ancestor of one of these types. */
  closest(types: string | readonly string[]): SyntaxNode | null {
    const wanted = typeof types === 'string' ? [types] : types;
    let node = this.parent;
    while (node && !wanted.includes(node.type)) node = node.parent;
    return node;
  }

  /** By range, so a node contains itself. */
  contains(other: SyntaxNode): boolean {
    return this.startIndex <= other.startIndex && other.endIndex <= this.endIndex;
  }

  /** The S-expression, for looking at a grammar. */
  toString(): string {
    return this.methods.toString(this.send());
  }

  /** Beside tokens of no width, tree-sitter's own answer differs from one version to the next. */
  private sibling(step: 1 | -1, isNamed: boolean): SyntaxNode | null {
    const all = this.parent?.placedChildren() ?? [];
    let at = all.lastIndexOf(this, countStartingBy(all, startOf, this.startIndex)) + step;
    while (isNamed && all[at]?.isNamed === false) at += step;
    return all[at] ?? null;
  }

  private placedChildren(): SyntaxNode[] {
    if (!this.placed) for (const child of (this.placed = this.children)) child.knownParent = this;
    return this.placed;
  }

  /** An ancestor for certain. A node of no width may belong to a neighbour, so its search starts at the root. */
  private surrounds(other: SyntaxNode): boolean {
    return this.contains(other) && !other.contains(this) && other.startIndex < other.endIndex;
  }

  private send(): RawTree {
    const words = this.tree.runtime.nodeTransferArray;
    words[0] = this.idLow;
    words[1] = this.idHigh;
    words[2] = this.startIndex * 2;
    words[3] = this.row;
    words[4] = this.columnByte;
    words[5] = this.alias;
    return this.tree.raw;
  }

  private one(typeId: RawNode): SyntaxNode | null {
    return typeof typeId === 'number' ? SyntaxNode.receive(this.tree, typeId, 0) : null;
  }

  private many(typeIds: number[]): SyntaxNode[] {
    return typeIds.map((typeId, index) => SyntaxNode.receive(this.tree, typeId, index * WORDS_PER_NODE));
  }
}

const startOf = (node: SyntaxNode): number => node.startIndex;
