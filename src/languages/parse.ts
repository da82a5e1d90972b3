import { setImmediate } from 'node:timers/promises';
import { memoize } from '../system/collections.ts';
import { supervised } from '../system/scope.ts';
import type { Language } from './language.ts';
import { isBinary, MAX_SOURCE_BYTES, SyntaxLimitError } from './limits.ts';
import { extensionOf } from './paths/segments.ts';
import type { SyntaxNode } from './syntax/node.ts';
import type { Syntax } from './syntax/syntax.ts';
import { recovered } from './syntax/unread.ts';
import { languageOf } from './table.ts';

export type { SkipMarker, TestDeclaration } from './syntax/declarations.ts';
export type { SyntaxNode };

export interface ParsedFile {
  path: string;
  text: string;
  language: Language;
  /** `syntax.findTests(root)` gives the file's tests. */
  syntax: Syntax;
  root: SyntaxNode;
}

/** Trees are freed only when the event loop turns, and take some fifty times the memory of their text. */
const CHARACTERS_BETWEEN_TURNS = 100_000;
let charactersSinceTurn = 0;

const syntaxOf = memoize((language: Language) => language.syntax());

/** Undefined when there is no grammar for the path. Throws SyntaxLimitError. `unreadParts` gives what did not parse. */
export async function parseFile(path: string, text: string): Promise<ParsedFile | undefined> {
  const language = languageOf(path);
  if (!language) return undefined;
  if (Buffer.byteLength(text) > MAX_SOURCE_BYTES) throw new SyntaxLimitError('it is larger than 2 MB', path);
  if (isBinary(text)) throw new SyntaxLimitError('it is not text', path);
  const syntax = await syntaxOf(language);
  if ((charactersSinceTurn += text.length) > CHARACTERS_BETWEEN_TURNS) {
    charactersSinceTurn = 0;
    await supervised(() => setImmediate());
  }
  try {
    return { path, text, language, syntax, root: recovered(syntax, syntax.parse(text, extensionOf(path))) };
  } catch (error) {
    throw error instanceof SyntaxLimitError ? new SyntaxLimitError(error.reason, path) : error;
  }
}
