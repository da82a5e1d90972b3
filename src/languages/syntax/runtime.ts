// What heal asks of tree-sitter. It has the shape of the native addon, and `wasm.ts` gives WebAssembly the same.
import type { Position } from './positions.ts';

export type RawTree = { rootNode(): number };

/** A type id, with the node itself in `nodeTransferArray`. Anything else means that there is no such node. */
export type RawNode = number | null | undefined;

export interface RawParser {
  setTimeoutMicros(micros: number): void;
  /** Gives nothing after a time-out. The next call then goes on from where this one stopped, unless `reset` is called. */
  parse(text: string): RawTree | null | undefined;
  reset(): void;
}

/** Each method works on the node that was last written to `nodeTransferArray`. */
export type NodeMethods = Record<'firstChild' | 'firstNamedChild' | 'lastNamedChild', (tree: RawTree) => RawNode> &
  Record<'isNamed' | 'hasError', (tree: RawTree) => boolean> &
  Record<'children' | 'namedChildren', (tree: RawTree) => number[]> & {
    type(tree: RawTree): string;
    toString(tree: RawTree): string;
    endIndex(tree: RawTree): number;
    endPosition(tree: RawTree): void;
    childForFieldName(tree: RawTree, field: string): RawNode;
    fieldNameForChild(tree: RawTree, index: number): string | undefined;
    childrenForFieldName(tree: RawTree, field: string): number[];
    descendantsOfType(tree: RawTree, types: readonly string[], start?: undefined, end?: Position): number[];
    namedDescendantForIndex(tree: RawTree, start: number, end: number): RawNode;
  };

export const WORDS_PER_NODE = 6;

export interface Runtime {
  NodeMethods: NodeMethods;
  /** For each node: two words of id, then start byte, row, column byte and alias. Replaced whenever it has to grow. */
  nodeTransferArray: Uint32Array;
  pointTransferArray: Uint32Array;
}

/** One grammar, ready to parse. */
export interface Engine {
  runtime: Runtime;
  parser: RawParser;
}
