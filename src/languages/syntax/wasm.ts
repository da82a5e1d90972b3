// tree-sitter in WebAssembly, behind the native addon's interface.
import { groupBy, memoize } from '../../system/collections.ts';
import { type Engine, type NodeMethods, type RawNode, type RawTree, type Runtime, WORDS_PER_NODE } from './runtime.ts';
import { type Library, type Linked, link } from './wasm-link.ts';

interface WasmTree extends RawTree {
  address: number;
  /** The collector cannot see how large a tree is. This untouched buffer tells it, so that it runs in time. */
  ballast: ArrayBuffer;
}

const TREE_BYTES_PER_CHARACTER = 50;
/** Id, start, row, column and alias, with the start and the column in UTF-16 units. */
const WASM_WORDS_PER_NODE = 5;
const ERROR_SYMBOL = 0xffff;

export function wasmEngine(grammarName: string): Engine {
  const linked = link(grammarName);
  const { library } = linked;
  const runtime = new WasmRuntime(linked);
  library.ts_parser_new_wasm();
  const [parser, input] = [runtime.result(0), runtime.result(1)];
  if (!library.ts_parser_set_language(parser, linked.language)) throw new Error(`${grammarName} has the wrong ABI.`);
  const collected = new FinalizationRegistry(library.ts_tree_delete);

  const parse = (text: string): WasmTree | undefined => {
    linked.text = text;
    const address = library.ts_parser_parse_wasm(parser, input, 0, 0, 0);
    linked.text = '';
    if (address === 0) return undefined;
    const ballast = new ArrayBuffer(text.length * TREE_BYTES_PER_CHARACTER);
    const tree: WasmTree = { address, ballast, rootNode: () => runtime.rootOf(tree) };
    collected.register(tree, address);
    return tree;
  };
  return {
    runtime,
    parser: {
      setTimeoutMicros: (micros) => void library.ts_parser_set_timeout_micros(parser, micros, 0),
      parse,
      reset: () => void library.ts_parser_reset(parser),
    },
  };
}

class WasmRuntime implements Runtime {
  nodeTransferArray = new Uint32Array(WORDS_PER_NODE);
  readonly pointTransferArray = new Uint32Array(2);
  readonly NodeMethods: NodeMethods;
  private readonly linked: Linked;
  private readonly library: Library;
  /** The index in `linked.words` of the runtime's own transfer buffer. */
  private readonly transfer: number;

  constructor(linked: Linked) {
    this.linked = linked;
    this.library = linked.library;
    this.transfer = this.library.ts_init() >>> 2;
    this.NodeMethods = this.methods();
  }

  result(index: number): number {
    return this.linked.words[this.transfer + index] as number;
  }

  rootOf(tree: WasmTree): number {
    this.library.ts_tree_root_node_wasm(tree.address);
    return this.one(tree) as number;
  }

  private methods(): NodeMethods {
    const { library: c, language } = this.linked;
    const ids = (count: number): number[] => Array.from({ length: count }, (_, id) => id);
    const nameOf = memoize((symbol: number) => this.string(c.ts_language_symbol_name(language, symbol)));
    const symbols = groupBy([...ids(c.ts_language_symbol_count(language)), ERROR_SYMBOL], nameOf);
    const fieldName = (id: number): string => this.string(c.ts_language_field_name_for_id(language, id));
    const fields = new Map(ids(c.ts_language_field_count(language)).map((id) => [fieldName(id + 1), id + 1]));
    return {
      type: (tree) => nameOf(c.ts_node_symbol_wasm(this.send(tree))),
      isNamed: (tree) => c.ts_node_is_named_wasm(this.send(tree)) === 1,
      hasError: (tree) => c.ts_node_has_error_wasm(this.send(tree)) === 1,
      endIndex: (tree) => c.ts_node_end_index_wasm(this.send(tree)),
      endPosition: (tree) => {
        c.ts_node_end_point_wasm(this.send(tree));
        this.pointTransferArray[0] = this.result(0);
        this.pointTransferArray[1] = this.result(1);
      },
      toString: (tree) => {
        const address = c.ts_node_to_string_wasm(this.send(tree));
        const text = this.string(address);
        c.free(address);
        return text;
      },
      fieldNameForChild: (tree, index) => {
        const address = c.ts_node_field_name_for_child_wasm(this.send(tree), index);
        return address === 0 ? undefined : this.string(address);
      },
      firstChild: (tree) => (c.ts_node_child_wasm(this.send(tree), 0), this.one(tree)),
      firstNamedChild: (tree) => (c.ts_node_named_child_wasm(this.send(tree), 0), this.one(tree)),
      lastNamedChild: (tree) => {
        const count = c.ts_node_named_child_count_wasm(this.send(tree));
        return count === 0 ? null : (c.ts_node_named_child_wasm(this.send(tree), count - 1), this.one(tree));
      },
      childForFieldName: (tree, field) => {
        c.ts_node_child_by_field_id_wasm(this.send(tree), fields.get(field) ?? 0);
        return this.one(tree);
      },
      namedDescendantForIndex: (tree, start, end) => {
        this.linked.words.set([start, end], this.transfer + WASM_WORDS_PER_NODE);
        c.ts_node_named_descendant_for_index_wasm(this.send(tree));
        return this.one(tree);
      },
      children: (tree) => (c.ts_node_children_wasm(this.send(tree)), this.many(tree)),
      namedChildren: (tree) => (c.ts_node_named_children_wasm(this.send(tree)), this.many(tree)),
      childrenForFieldName: (tree, field) => {
        const id = fields.get(field);
        return id === undefined ? [] : (c.ts_node_children_by_field_id_wasm(this.send(tree), id), this.many(tree));
      },
      descendantsOfType: (tree, types, _start, end) => {
        const wanted = Uint32Array.from(types.flatMap((type) => symbols.get(type) ?? [])).sort();
        const address = c.malloc(wanted.byteLength);
        this.linked.words.set(wanted, address >>> 2);
        c.ts_node_descendants_of_type_wasm(
          this.send(tree),
          address,
          wanted.length,
          0,
          0,
          end?.row ?? 0,
          end?.column ?? 0,
        );
        c.free(address);
        return this.many(tree);
      },
    };
  }

  /** Hands the runtime the node in `nodeTransferArray`, and gives its tree's address. */
  private send(tree: RawTree): number {
    const { nodeTransferArray: node, transfer } = this;
    const { words } = this.linked;
    words[transfer] = node[0] as number;
    words[transfer + 1] = (node[2] as number) >>> 1;
    words[transfer + 2] = node[3] as number;
    words[transfer + 3] = (node[4] as number) >>> 1;
    words[transfer + 4] = node[5] as number;
    return (tree as WasmTree).address;
  }

  /** Moves the node that the runtime has just given into `nodeTransferArray`, and gives its type id. */
  private one(tree: RawTree, at = 0): RawNode {
    const { nodeTransferArray: nodes, transfer } = this;
    const { words } = this.linked;
    if (words[transfer] === 0) return null;
    nodes[at] = words[transfer] as number;
    nodes[at + 2] = (words[transfer + 1] as number) * 2;
    nodes[at + 3] = words[transfer + 2] as number;
    nodes[at + 4] = (words[transfer + 3] as number) * 2;
    nodes[at + 5] = words[transfer + 4] as number;
    return this.library.ts_node_symbol_wasm((tree as WasmTree).address);
  }

  private many(tree: RawTree): number[] {
    const count = this.result(0);
    const address = this.result(1);
    if (this.nodeTransferArray.length < count * WORDS_PER_NODE) {
      this.nodeTransferArray = new Uint32Array(count * WORDS_PER_NODE);
    }
    const { words } = this.linked;
    const typeIds: number[] = [];
    for (let index = 0, from = address >>> 2; index < count; index++) {
      for (let word = 0; word < WASM_WORDS_PER_NODE; word++) words[this.transfer + word] = words[from++] as number;
      typeIds.push(this.one(tree, index * WORDS_PER_NODE) as number);
    }
    this.library.free(address);
    return typeIds;
  }

  private string(address: number): string {
    const { bytes } = this.linked;
    return bytes.toString('utf8', address, bytes.indexOf(0, address));
  }
}
