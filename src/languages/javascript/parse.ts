import { grammarFrom } from '../syntax/grammar.ts';
import type { SyntaxNode } from '../syntax/node.ts';

const javascript = grammarFrom('tree-sitter-javascript');
const typescript = grammarFrom('tree-sitter-typescript', 'typescript');
const tsx = grammarFrom('tree-sitter-typescript', 'tsx');

/** Newer TypeScript that the grammar lacks. None of it runs, so blanks in its place lose nothing. */
const UNKNOWN_TYPE_SYNTAX = [
  /(?<=\bexport\s+)type(?=\s+\*)/g,
  /(?<=[<,]\s*)(in\s+out|in|out)(?=\s+[A-Z]\w*\s*(?:[,>=]|extends\b))/g,
  /(?<=(?:<|\btypeof|[:|&=])\s*import)\(\s*(['"])[^'"\n]*\1\s*\)(?=[.>[]|\s*[,>|&])/g,
];

/** Flow's maybe types and exact objects, which TypeScript's grammar is otherwise near enough to read. */
const FLOW_SYNTAX = [
  /(?<=[:<]\s*)\?(?=[\w({[])/g,
  /(?<=\{)\||\|(?=\})/g,
  /(?<=\bimport\s+)typeof\b|\bopaque(?=\s+type\b)/g,
];

export function parse(text: string, extension: string): SyntaxNode {
  const isTyped = extension.includes('ts');
  const typed = isTyped && extension !== 'tsx' ? typescript : tsx;
  const root = (isTyped ? typed : javascript)(text);
  if (!root.hasError) return root;
  const patterns = isTyped ? UNKNOWN_TYPE_SYNTAX : FLOW_SYNTAX;
  const plain = patterns.reduce((rest, pattern) => rest.replace(pattern, filler), text);
  if (isTyped && plain === text) return root;
  const second = typed(plain, text);
  return brokenLength(second) < brokenLength(root) ? second : root;
}

/** `import('a')` in a type becomes the name `import_____`. */
function filler(match: string): string {
  return match.replace(/[^\n]/g, match.startsWith('(') ? '_' : ' ');
}

function brokenLength(root: SyntaxNode): number {
  if (!root.hasError) return 0;
  return root.descendantsOfType('ERROR').reduce((sum, error) => sum + error.endIndex - error.startIndex, 1);
}
