import { createRequire } from 'node:module';
import path from 'node:path';

// The pinned addon is used without its JavaScript wrapper, which builds a class for every node type at start-up
// and registers a finalizer for every node that it hands out. Together those cost more than the parse.

export type NativeTree = { rootNode(): number };
export type NativeLanguage = object;

/** A type id, with the node itself in `nodeTransferArray`. Anything else means that there is no such node. */
export type NativeNode = number | null | undefined;

export interface NativeParser {
  setLanguage(language: NativeLanguage): void;
  setTimeoutMicros(micros: number): void;
  parse(read: (offset: number) => string, oldTree: null, bufferSize: number): NativeTree | null | undefined;
  reset(): void;
}

type Relative = `${'next' | 'previous'}${'' | 'Named'}Sibling` | `${'first' | 'last'}${'' | 'Named'}Child`;

/** Each method works on the node that was last written to `nodeTransferArray`. */
type NodeMethods = Record<Relative, (tree: NativeTree) => NativeNode> &
  Record<'isNamed' | 'hasError', (tree: NativeTree) => boolean> &
  Record<'children' | 'namedChildren', (tree: NativeTree) => number[]> & {
    type(tree: NativeTree): string;
    toString(tree: NativeTree): string;
    endIndex(tree: NativeTree): number;
    endPosition(tree: NativeTree): void;
    childForFieldName(tree: NativeTree, field: string): NativeNode;
    fieldNameForChild(tree: NativeTree, index: number): string | undefined;
    childrenForFieldName(tree: NativeTree, field: string): number[];
    descendantsOfType(tree: NativeTree, types: readonly string[]): number[];
    namedDescendantForIndex(tree: NativeTree, start: number, end: number): NativeNode;
  };

export interface Runtime {
  Parser: new () => NativeParser;
  NodeMethods: NodeMethods;
  /** Six words a node: two of id, then start byte, row, column byte and alias. Replaced whenever it has to grow. */
  nodeTransferArray: Uint32Array;
  pointTransferArray: Uint32Array;
}

const load = createRequire(import.meta.url);

/** The compiled part of an npm package, whose file is called `<name>.node`. */
export function loadAddon(packageName: string, name = packageName): unknown {
  const folder = path.dirname(load.resolve(`${packageName}/package.json`));
  try {
    return load(path.join(folder, 'prebuilds', `${process.platform}-${process.arch}`, `${name}.node`));
  } catch {
    // No prebuilt file suits this machine, so npm compiled one.
    const findBuild = createRequire(path.join(folder, 'package.json'))('node-gyp-build') as (folder: string) => unknown;
    return findBuild(folder);
  }
}

export const runtime = loadAddon('tree-sitter-runtime', 'tree-sitter') as Runtime;
