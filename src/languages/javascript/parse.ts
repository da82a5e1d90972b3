import { grammarFrom } from '../syntax/grammar.ts';
import { type Mend, mending } from '../syntax/mending.ts';
import type { SyntaxNode } from '../syntax/node.ts';

const TYPE_SYNTAX: Mend[] = [
  /type(?<=\bexport\s+type)(?=\s+\*)/g,
  /\b(in\s+out|in|out)(?=\s+[A-Z]\w*\s*(?:[,>=]|extends\b))(?<=[<,]\s*(in\s+out|in|out))/g,
  [/(?<=(?:<|\btypeof|[:|&=])\s*import)\(\s*(['"])[^'"\n]*\1\s*\)(?=[.>[]|\s*[,>|&])/g, '_'],
  /(?<=\bfrom ['"][^'"\n]{1,200}['"]) (with|assert) \{[^{}]*\}|(?<=\bimport )defer(?= \*)/g,
];

/** A bare `&` in JSX text or an attribute, as in a URL. */
const JSX_SYNTAX: Mend[] = [[/(?<=[\w;])&(?=[\w-]+=)|(?<=\p{L})&(?=\p{L})/gu, '_']];

/** Flow's maybe types and exact objects, which TypeScript's grammar is otherwise near enough to read. */
const FLOW_SYNTAX: Mend[] = [
  /\?(?<=[:<]\s*\?)(?=[\w({[])/g,
  /(?<=\{)\||\|(?=\})/g,
  /typeof\b(?<=\bimport\s+typeof)|\bopaque(?=\s+type\b)/g,
];

const tsxGrammar = grammarFrom('tree-sitter-typescript', 'tsx');
const typescript = mending(grammarFrom('tree-sitter-typescript', 'typescript'), TYPE_SYNTAX);
const tsx = mending(tsxGrammar, [...TYPE_SYNTAX, ...JSX_SYNTAX]);
const javascript = mending(
  grammarFrom('tree-sitter-javascript'),
  [...FLOW_SYNTAX, ...TYPE_SYNTAX, ...JSX_SYNTAX],
  tsxGrammar,
);

export function parse(text: string, extension: string): SyntaxNode {
  if (extension === 'tsx') return tsx(text);
  return extension.includes('ts') ? typescript(text) : javascript(text);
}
