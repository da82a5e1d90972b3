import { grammarFrom } from '../syntax/grammar.ts';
import { type TextRepair, mending } from '../syntax/mending.ts';
import type { SyntaxNode } from '../syntax/node.ts';

// A line's first token sets its indentation, so no mend here may blank one.
const ANYWHERE: TextRepair[] = [
  // The type of a parameter that has no brackets, as in `{ line: String => … }`.
  /:(?<=(?:\{|=>)\s*(?:implicit )?\w+ ?:) [\w.]+(\[[\w.,[\] ]+\])?(?= =>)/g,
  [/\b(?:(?:private|protected)(?:\[\w+\])?|final|sealed) enum(?= )/g, () => 'enum'],
  // An annotated constructor, as in `class A @Inject() (b: B)`.
  /@(?<=\bclass \w+(?:\[.*\])?\s+@)\w+ ?\(\)/g,
  [/ ⇒|⇒ /g, () => '=>'],
  [/ ←|← /g, () => '<-'],
];

const OPERATOR = String.raw`[-+*/%&|^<>=!:~?#@\\]`;
const LINE_END = String.raw`(?: *//.*)?\r?\n(?:\s*//.*\n)*\s*`;
const joining = (pattern: string): TextRepair => [new RegExp(pattern, 'g'), () => ''];

/** `(a: Int, b: Map[A, B])` gives `(a     , b           )`. */
function withoutTypes(parameters: string): string {
  let [depth, inType] = [0, false];
  return parameters.replace(/./g, (character) => {
    if (')]'.includes(character)) depth--;
    if (depth === 0 || (depth === 1 && ',:'.includes(character))) inType = character === ':';
    if ('(['.includes(character)) depth++;
    return inType ? ' ' : character;
  });
}

/** The grammar ends an indented block only at a line's start, so the comma after one moves there. */
function commaMovedDown(match: string): string {
  const indent = /[ \t]*$/.exec(match)?.[0] ?? '';
  return `\n${indent},`.padStart(match.length);
}

const NEAR_ERRORS: TextRepair[] = [
  // The unit value as a pattern, and an empty quote.
  [/\(\)(?<=\bcase (?:.*[(, ])?\(\))(?=.*=>)|\(\)(?= +<-)|'\{ ?\}/g, 'x'],
  // Names that are keywords only in some places.
  [/\bextension\b(?! *[[(].*[:\]])|\bend\b(?!(?: \w+)?\r?$)|\bend(?<=\S +end)\b/gm, 'x'],
  [
    /\b(?:inline|opaque|open|transparent|infix|derives|using|export|given|enum|then)(?=[.,:)]| [-+*=!&|<>])|\$(?=[(.])/g,
    'x',
  ],
  /(?<=\b(should|must) )be(?= [<>]=? )/g,
  // An existential type, and a backslash that ends a raw string.
  /\bforSome \{[^{}]*\}/g,
  [/\\(?<=\braw"[^"\n]*)/g, 'x'],
  // An XML literal, as one long name so that a change in it still shows.
  [
    /<(?<=[\s(]<)([a-zA-Z][\w:-]*)(?:\s[^<>]*?)?(?:\/>|>[^]{0,5000}?<\/\1>)/g,
    (xml) => (/\bdef /.test(xml) ? xml : 'x'.repeat(xml.length)),
  ],
  // A self type or a parameter before an empty body, and a binding in an interpolated pattern.
  /(?<=\{\s*)(?:(?:implicit )?\w+ *(?::[^{}\n]*)?|\([^{}\n]*\) *)=>(?=(?:\s*\/\/.*\n)*\s*\})/g,
  /(?<=\$\{)\w+ @/g,
  // Typed or unnamed parameters of a function after a colon, as in `forAll: (a: Int, _) =>`.
  [/(?<=[\w)\]]: )\(\w.*\)(?= =>\r?$)/gm, (parameters) => withoutTypes(parameters).replace(/\b_\b/g, 'x')],
  // An argument that is ascribed a function type.
  [/=>(?<=^ +\w+: [^=\n]+=>)(?=.*,\r?$)/gm, '#'],
  // A class's context parameters that have no names.
  [/(?<=\(using\s+)\w[^():]*(?=\))/g, (types) => 'x'.repeat(types.length)],
  // `with`, `extends` or a case's guard on a line of its own.
  joining(String.raw`(?<=\S)${LINE_END}(?=with |extends |if .*=>\r?\n)`),
  // `match` as a method.
  [/\s*\.(?=match\b)/g, () => ''],
  [/(?<=\.)match(?=\r?$)/gm, () => 'xxxx:'],
  // A given of several types, with braces, or with conditions.
  /(?<=\bgiven [^\n=]*\]) with [^\n={]+(?= with\b)/g,
  [/with(?<=\bgiven [^\n]*with)(?= \{)/g, () => '= x'],
  /(?<=\bgiven (?:\w+: )?)[[(](?:[^=\n]*=> )+/g,
  /,(?=\s*\))|;(?=\r?$)/gm,
  // An argument whose one expression is on lines of its own.
  joining(String.raw`(?<==>?)\r?\n(?=( +)\S(?:.*\r?\n\1[ )}\].])*.*,(?: *//.*)?\r?\n(?!\1))`),
  [new RegExp(String.raw`,(?<=^( +)\S.*)(?: *//.*)?\s*\n(?!\1)[ \t]+(?=[^\s)/])`, 'gm'), commaMovedDown],
  // An expression that goes on after an operator, or before one.
  joining(String.raw`(?<=\S (?!(?:=>|=|<-|\?=>|:)\s)${OPERATOR}{1,4})(?<!\*/)${LINE_END}`),
  joining(String.raw`(?<=\S)${LINE_END}(?=(?!\*[ /]|/[*/])${OPERATOR}{1,4} )`),
];

const grammar = mending(grammarFrom('tree-sitter-scala'), { anywhere: ANYWHERE, nearErrors: NEAR_ERRORS });

export function parse(text: string): SyntaxNode {
  return grammar(text);
}
