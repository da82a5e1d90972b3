import { HealError, messageOf } from '../../system/errors.ts';
import { SyntaxLimitError } from '../limits.ts';
import { nativeEngine } from './native.ts';
import { type NodeKinds, SyntaxNode } from './node.ts';
import type { Engine, RawParser, RawTree } from './runtime.ts';
import { wasmEngine } from './wasm.ts';

/**
 * Parses a text and gives its root. `shown` is the text that nodes report, when `text` is a same-length rewrite of it.
 * `rewrapped` says that the rewrite may have moved line ends.
 */
export type Grammar = (text: string, shown?: string, rewrapped?: boolean) => SyntaxNode;

// Ordinary code takes under half a microsecond a character. Error recovery on garbage can take minutes.
const BASE_LIMIT_MICROS = 3_000_000;
const LIMIT_MICROS_PER_CHARACTER = 3;
const SLICE_MICROS = 200_000;

/**
 * The grammar in a package of `parsers/package.json`, loaded at its first use. `member` chooses one where the package
 * has several.
 */
export function grammarFrom(packageName: string, member?: string): Grammar {
  const kinds: NodeKinds = new Map();
  let engine: Engine | undefined;
  const grammar: Grammar = (text, shown = text, rewrapped = false) => {
    const { runtime, parser } = (engine ??= startEngine(packageName, member));
    // The grammars take a NUL, even in a string, for the end of the text.
    const raw = parseWithinLimit(parser, text.includes('\0') ? text.replaceAll('\0', ' ') : text);
    const lineStarts = rewrapped ? [0, ...Array.from(shown.matchAll(/\n/g), ({ index }) => index + 1)] : undefined;
    return SyntaxNode.rootOf({ runtime, raw, text: shown, parsed: text, grammar, lineStarts, kinds, nodes: new Map() });
  };
  return grammar;
}

/**
 * The limit is on processor time, so that a busy or sleeping machine gives the same answer. The first stop comes only
 * when the clock has passed it too, as the parser may recover from an error in another way after a stop.
 */
function parseWithinLimit(parser: RawParser, text: string): RawTree {
  const limit = BASE_LIMIT_MICROS + text.length * LIMIT_MICROS_PER_CHARACTER;
  const start = process.cpuUsage();
  for (let micros = limit; micros > 0;) {
    parser.setTimeoutMicros(Math.max(micros, SLICE_MICROS));
    const tree = parser.parse(text);
    if (tree) return tree;
    const { user, system } = process.cpuUsage(start);
    micros = limit - user - system;
  }
  parser.reset();
  throw new SyntaxLimitError('parsing it took too long');
}

/** The native parser is the faster. WebAssembly gives the same trees, on any machine. */
function startEngine(packageName: string, member: string | undefined): Engine {
  const native = process.env.HEAL_PARSER === 'wasm' ? undefined : nativeEngine(packageName, member);
  try {
    return native ?? wasmEngine(member ? `tree-sitter-${member}` : packageName);
  } catch (error) {
    throw new HealError(
      'no_parser',
      `The parser ${packageName} could not start: ${messageOf(error)}`,
      'It needs WebAssembly here, so run Node without --jitless or `ulimit -v`. If a file is missing, build or install heal again.',
      { cause: error },
    );
  }
}
