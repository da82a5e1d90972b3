import { grammarFrom } from '../syntax/grammar.ts';
import { type TextRepair, mended, mending } from '../syntax/mending.ts';
import type { SyntaxNode } from '../syntax/node.ts';

/** Ordinary names that the grammar takes for keywords. They are too common to parse twice for. */
const NAMES: TextRepair[] = [[/\b(?:str|bool|char)(?=![([{])|(?<=&)raw\b(?! (const|mut)\b)/g, 'x']];

const ATTRIBUTE = String.raw`#\[(?:[^[\]]|\[[^[\]]*\]){1,1000}\]`;
const ITEM = String.raw`(?:pub|fn|mod|use|impl|let|async|unsafe|const|static|struct|enum|trait|type)\b`;
/** On a pattern's field, a tuple's element or a closure's parameter. On an item or a statement it has to be seen. */
const INNER_ATTRIBUTE = new RegExp(
  String.raw`${ATTRIBUTE}(?=(?:\s*(?:${ATTRIBUTE}|//.*\n))*\s*(?![\s#/]|${ITEM}|\w*assert|[^\n)]*(?:\(.*)?;\r?\n))`,
  'g',
);

const grammar = mending(grammarFrom('tree-sitter-rust'), {
  anywhere: [
    /\bunsafe(?= extern ("\w+" )?\{)|\bsafe(?= (fn|static)\b)|\bunsafe(?= static\b)/g,
    /\+ use<[^<>]*>|\basync(?= (move )?\|| Fn)/g,
    /~(?=[\s\w])|\$(?![\w(])/g,
    // A Cargo script's front matter.
    /(?<=^(?:#!.*\n)?\s{0,100})(-{3,})[^]*?\n\1/g,
  ],
  nearErrors: [
    INNER_ATTRIBUTE,
    // A negative constant as a type's argument, `::<` inside a type, and a comma that ends a closure's parameters.
    /-(?<=[<,] ?-)(?=\d+ ?[,>])/g,
    /::(?=<)(?<=<[\w:]+::)|::<[^<>\n]*>(?= \{)/g,
    /,(?=\s*\|\s)/g,
    // A tuple struct's field by its number.
    [/\d+(?=: )(?<=[{,]\s*\d+)/g, 'x'],
    // Names that are keywords only in some places, and a `where` with no bounds.
    [/\b(?:raw(?! (?:const|mut)\b)|default(?! (?:fn|impl|type|const|unsafe)\b)|union(?! \w)|gen|try(?=!))\b/g, 'x'],
    /\bwhere(?=\s*[{;])/g,
    // A bound on the unit type, and `impl const`.
    [/\(\)(?=: )/g, 'x'],
    /(?<=\bimpl(?:<.*>)? )const\b/g,
  ],
});

export function parse(text: string): SyntaxNode {
  return grammar(mended(text, NAMES), text);
}
