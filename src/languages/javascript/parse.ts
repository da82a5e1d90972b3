import { grammarFrom } from '../syntax/grammar.ts';
import { type TextRepair, mending } from '../syntax/mending.ts';
import type { SyntaxNode } from '../syntax/node.ts';

const TYPE_SYNTAX: TextRepair[] = [
  /type(?<=\bexport\s+type)(?=\s+\*)/g,
  /\b(in\s+out|in|out)(?=\s+[A-Z]\w*\s*(?:[,>=]|extends\b))(?<=[<,]\s*(in\s+out|in|out))/g,
  [
    /(?<=(?:<|\btypeof|[:|&=])\s*import)\(\s*(['"])[^'"\n]*\1\s*\)(?=[.>[]|\s*[,>|&])/g,
    (call) => '_'.repeat(call.length),
  ],
  /(?<=\bfrom ['"][^'"\n]{1,200}['"]) (with|assert) \{[^{}]*\}|(?<=\bimport )(defer(?= \*)|source(?= \w+ from))/g,
];

/** Type arguments, up to five deep. */
const TYPE_ARGUMENTS = [1, 2, 3, 4].reduce((inner) => `<(?:=>|[^<>\`]|${inner}){1,2000}(?<!=)>`, '<[^<>`]{1,2000}>');

const NEWER_SYNTAX: TextRepair[] = [
  // A tagged template's type arguments, as in sql<Row[]>`…`.
  [new RegExp(String.raw`(?<=[\w$)])${TYPE_ARGUMENTS}(?=\`)`, 'g'), () => ''],
  [/\b(?:await +)?using(?= +(?!(?:in|of|as|instanceof|satisfies)\b)[\p{L}_$])/gu, () => 'const'],
  /\baccessor(?= +[\p{L}_$#['"])/gu,
  // Ordinary names that the grammar takes for keywords.
  [/\b(?:using|accessor|abstract|satisfies|unique|infer|asserts|keyof)(?=\??[:,;.)\]]|[(}]| [=!&|?:}])/g, '_'],
  // Escapes that only a tagged template allows, and those in the type of a template.
  [/\\(?:[\\`]|[ux])/g, '_'],
  // In a type without semicolons, a generic call signature, or a member whose name starts as `in` does.
  [
    / (?=<\s*(?:const )?[A-Z]|in(?:stanceof)?[\d_]\w*\??:|in\??:)(?<=[\w>\])}'"](?:\s+(?:\/\/.*|\/\*(?:[^*]|\*(?!\/))*\*\/))*\s*\n +)/g,
    ';',
  ],
  // A generic function's type as a type argument.
  /(?<=\w<)<[^<>()]+>(?=\()/g,
];

/** A bare `&` in JSX text or an attribute. Where it is an operator after all, `|` parses as well. */
const JSX_SYNTAX: TextRepair[] = [
  [/(?<!&)&(?!&|#?\w+;)/g, '|'],
  [/&&(?:(?<=(?:[^=]>|\})[^<>{}();=]{2,500})(?=[^<>{}();]*(?:<\/|\{))|(?<=\w="[^"\n]*))/g, '|'],
];

/** Flow's maybe types and exact objects, which TypeScript's grammar is otherwise near enough to read. */
const FLOW_SYNTAX: TextRepair[] = [
  /\?(?<=[:<]\s*\?)(?=[\w({[])/g,
  /(?<=\{)\||\|(?=\})/g,
  /typeof\b(?<=\bimport\s+typeof)|\bopaque(?=\s+type\b)/g,
];

const tsxGrammar = grammarFrom('tree-sitter-typescript', 'tsx');
const typescript = mending(grammarFrom('tree-sitter-typescript', 'typescript'), {
  anywhere: TYPE_SYNTAX,
  nearErrors: NEWER_SYNTAX,
});
const nearErrors = [...JSX_SYNTAX, ...NEWER_SYNTAX];
const tsx = mending(tsxGrammar, { anywhere: TYPE_SYNTAX, nearErrors });
const javascript = mending(grammarFrom('tree-sitter-javascript'), {
  anywhere: [...FLOW_SYNTAX, ...TYPE_SYNTAX],
  nearErrors,
  fallback: tsxGrammar,
});

export function parse(text: string, extension: string): SyntaxNode {
  if (extension === 'tsx') return tsx(text);
  return extension.includes('ts') ? typescript(text) : javascript(text);
}
