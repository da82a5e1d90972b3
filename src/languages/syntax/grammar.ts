import { SyntaxLimitError } from '../limits.ts';
import { loadAddon, type NativeLanguage, type NativeParser, type NativeTree, runtime } from './native.ts';
import { type NodeKinds, SyntaxNode } from './node.ts';

/**
 * Parses a text and gives its root. `shown` is the text that nodes report, when `text` is a same-length rewrite of it.
 * `rewrapped` says that the rewrite may have moved line ends.
 */
export type Grammar = (text: string, shown?: string, rewrapped?: boolean) => SyntaxNode;

// Ordinary code takes under half a microsecond a character. Error recovery on garbage can take minutes.
const BASE_LIMIT_MICROS = 3_000_000;
const LIMIT_MICROS_PER_CHARACTER = 3;
const SLICE_MICROS = 200_000;

/** The grammar in an npm package, loaded at its first use. `member` chooses one where the package has several. */
export function grammarFrom(packageName: string, member?: string): Grammar {
  const kinds: NodeKinds = new Map();
  let parser: NativeParser | undefined;
  const grammar: Grammar = (text, shown = text, rewrapped = false) => {
    parser ??= createParser(packageName, member);
    // The grammars take a NUL, even in a string, for the end of the text.
    const native = parseWithinLimit(parser, text.includes('\0') ? text.replaceAll('\0', ' ') : text);
    const lineStarts = rewrapped ? [0, ...Array.from(shown.matchAll(/\n/g), ({ index }) => index + 1)] : undefined;
    return SyntaxNode.rootOf({ native, text: shown, parsed: text, grammar, lineStarts, kinds, nodes: new Map() });
  };
  return grammar;
}

/** The limit is on processor time, so that a busy or sleeping machine gives the same answer. */
function parseWithinLimit(parser: NativeParser, text: string): NativeTree {
  let start: NodeJS.CpuUsage | undefined;
  for (;;) {
    // After a time-out, the parser goes on from where it stopped.
    const tree = parser.parse((offset) => text.slice(offset), null, text.length + 1);
    if (tree) return tree;
    const { user, system } = process.cpuUsage((start ??= process.cpuUsage()));
    if (user + system > BASE_LIMIT_MICROS + text.length * LIMIT_MICROS_PER_CHARACTER) break;
  }
  parser.reset();
  throw new SyntaxLimitError('parsing it took too long');
}

function createParser(packageName: string, member: string | undefined): NativeParser {
  const addon = loadAddon(packageName) as Record<string, NativeLanguage>;
  const parser = new runtime.Parser();
  parser.setLanguage(member ? (addon[member] as NativeLanguage) : addon);
  parser.setTimeoutMicros(SLICE_MICROS);
  return parser;
}
