// Links web-tree-sitter's runtime and a grammar in one memory, by WebAssembly's convention for dynamic linking.
// The package's own loader is asynchronous, and takes longer than the whole nudge.
import { once } from '../../system/collections.ts';
import { wasmBytes } from './parser-files.ts';

type Exports = Record<string, (...args: number[]) => number>;

/** TypeScript declares it only together with the DOM. */
declare const WebAssembly: {
  Module: { new (bytes: Uint8Array): object; customSections(module: object, name: string): ArrayBuffer[] };
  Instance: new (module: object, imports: object) => { exports: Exports };
  Memory: new (pages: { initial: number; maximum: number }) => { buffer: ArrayBuffer; grow(pages: number): number };
  Table: new (type: { element: 'anyfunc'; initial: number }) => object;
  Global: new (type: { value: 'i32'; mutable: boolean }, value: number) => object;
};

/** The runtime's functions, which take and give numbers and addresses. */
export type Library = Record<
  | 'malloc'
  | 'free'
  | 'ts_init'
  | 'ts_tree_delete'
  | 'ts_tree_root_node_wasm'
  | `ts_parser_${'new_wasm' | 'parse_wasm' | 'set_language' | 'set_timeout_micros' | 'reset'}`
  | `ts_language_${'symbol_count' | 'symbol_name' | 'field_count' | 'field_name_for_id'}`
  | `ts_node_${'symbol' | 'is_named' | 'has_error' | 'end_index' | 'end_point' | 'to_string'}_wasm`
  | `ts_node_${'' | 'named_'}${'child' | 'children' | 'child_count' | 'descendant_for_index'}_wasm`
  | `ts_node_${'child_by_field_id' | 'children_by_field_id' | 'field_name_for_child' | 'descendants_of_type'}_wasm`,
  Exports[string]
>;

export interface Linked {
  library: Library;
  language: number;
  /** Views of the memory. Any call may replace them. */
  bytes: Buffer;
  words: Uint32Array;
  /** What the parser is reading. */
  text: string;
}

const PAGE = 2 ** 16;
/** The runtime accepts no other limits. A page costs nothing until it is used. */
const PAGES = { initial: 512, maximum: 32_768 };
const GROWTH = 2 ** 24;
const STACK_BYTES = 2 ** 23;
/** The runtime's input buffer holds this many UTF-16 units. */
const CHUNK = 5119;

/** Node leaves the C library in its ASCII locale, and a grammar's scanner has to see the same here. */
const isLetter = (code: number): boolean => (code | 32) >= 97 && (code | 32) <= 122;
const ASCII_CLASSES = {
  iswspace: (code: number) => code === 32 || (code >= 9 && code <= 13),
  iswalpha: isLetter,
  iswalnum: (code: number) => isLetter(code) || (code >= 48 && code <= 57),
};

const runtimeModule = once(() => compile('tree-sitter'));

export function link(grammarName: string): Linked {
  const [runtime, grammar] = [runtimeModule(), compile(grammarName)];
  // The stack comes first, so that an overflow traps and overwrites nothing. Then the two modules' data, and the heap.
  const grammarBase = STACK_BYTES + runtime.dataBytes;
  const memory = new WebAssembly.Memory(PAGES);
  const views = (): Pick<Linked, 'bytes' | 'words'> => ({
    bytes: Buffer.from(memory.buffer),
    words: new Uint32Array(memory.buffer),
  });
  const shared = {
    memory,
    __stack_pointer: variable(STACK_BYTES),
    __indirect_function_table: new WebAssembly.Table({
      element: 'anyfunc',
      initial: 1 + runtime.slots + grammar.slots,
    }),
  };
  const host = {
    tree_sitter_parse_callback(buffer: number, index: number, _row: number, _column: number, length: number): void {
      // A surrogate pair stays in one chunk.
      const end = index + CHUNK - ((linked.text.codePointAt(index + CHUNK - 1) ?? 0) > 0xffff ? 1 : 0);
      linked.words[length >>> 2] = linked.bytes.write(linked.text.slice(index, end), buffer, 'utf16le') >>> 1;
    },
    emscripten_resize_heap(size: number): boolean {
      const wanted = Math.ceil((size >>> 0) / GROWTH) * GROWTH;
      if (wanted > PAGES.maximum * PAGE) return false;
      memory.grow((wanted - memory.buffer.byteLength) / PAGE);
      Object.assign(linked, views());
      return true;
    },
    emscripten_get_now: () => Number(process.hrtime.bigint()) / 1e6,
    _emscripten_get_now_is_monotonic: () => true,
    _emscripten_memcpy_js: (to: number, from: number, size: number) =>
      void linked.bytes.copyWithin(to, from, from + size),
    tree_sitter_log_callback: abort,
    _abort_js: abort,
  };
  const library = instantiate(runtime.module, {
    env: { ...shared, ...host, __memory_base: STACK_BYTES, __table_base: 1 },
    'GOT.mem': { __heap_base: variable(grammarBase + grammar.dataBytes) },
    wasi_snapshot_preview1: { fd_write: abort, fd_seek: abort, fd_close: abort },
  });
  const bases = { __memory_base: grammarBase, __table_base: 1 + runtime.slots };
  const exports = instantiate(grammar.module, {
    env: { ...library, ...ASCII_CLASSES, ...shared, ...bases, __assert_fail: abort },
  });
  const language = (exports[grammarName.replaceAll('-', '_')] as Exports[string])();
  const linked: Linked = { library: library as Library, language, text: '', ...views() };
  return linked;
}

function compile(name: string): { module: object; dataBytes: number; slots: number } {
  const module = new WebAssembly.Module(wasmBytes(name));
  const section = new Uint8Array(WebAssembly.Module.customSections(module, 'dylink.0')[0] as ArrayBuffer);
  // Its first part holds its kind and size, then the module's bytes of data, their alignment, and its table slots.
  const [, , dataBytes = 0, , slots = 0] = leb128Numbers(section);
  return { module, dataBytes: Math.ceil(dataBytes / PAGE) * PAGE, slots };
}

function leb128Numbers(bytes: Uint8Array): number[] {
  const numbers: number[] = [];
  let [value, shift] = [0, 0];
  for (const byte of bytes) {
    value |= (byte & 127) << shift;
    shift += 7;
    if (byte > 127) continue;
    numbers.push(value);
    [value, shift] = [0, 0];
  }
  return numbers;
}

function instantiate(module: object, imports: object): Exports {
  const { exports } = new WebAssembly.Instance(module, imports);
  exports.__wasm_apply_data_relocs?.();
  exports.__wasm_call_ctors?.();
  return exports;
}

function variable(value: number): object {
  return new WebAssembly.Global({ value: 'i32', mutable: true }, value);
}

function abort(): never {
  throw new Error('The WebAssembly parser gave up, probably for want of memory.');
}
