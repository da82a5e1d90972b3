import { SyntaxLimitError } from '../limits.ts';
import { loadAddon, type NativeLanguage, type NativeParser, runtime } from './native.ts';
import { type NodeKinds, SyntaxNode } from './node.ts';

/** Parses a text and gives its root. `shown` is the text that nodes report, when `text` is a same-length rewrite of it. */
export type Grammar = (text: string, shown?: string) => SyntaxNode;

// Ordinary code takes under half a microsecond a character. Error recovery on garbage can take minutes.
const BASE_TIMEOUT_MICROS = 3_000_000;
const TIMEOUT_MICROS_PER_CHARACTER = 3;

/** The grammar in an npm package, loaded at its first use. `member` chooses one where the package has several. */
export function grammarFrom(packageName: string, member?: string): Grammar {
  const kinds: NodeKinds = new Map();
  let parser: NativeParser | undefined;
  return (text, shown = text) => {
    parser ??= createParser(packageName, member);
    parser.setTimeoutMicros(BASE_TIMEOUT_MICROS + text.length * TIMEOUT_MICROS_PER_CHARACTER);
    // The grammars take a NUL, even in a string, for the end of the text.
    const input = text.includes('\0') ? text.replaceAll('\0', ' ') : text;
    const native = parser.parse((offset) => input.slice(offset), null, text.length + 1);
    if (!native) {
      // Otherwise the next parse would resume this one.
      parser.reset();
      throw new SyntaxLimitError('parsing it took too long');
    }
    return SyntaxNode.rootOf({ native, text: shown, kinds, nodes: new Map() });
  };
}

function createParser(packageName: string, member: string | undefined): NativeParser {
  const addon = loadAddon(packageName) as Record<string, NativeLanguage>;
  const parser = new runtime.Parser();
  parser.setLanguage(member ? (addon[member] as NativeLanguage) : addon);
  return parser;
}
