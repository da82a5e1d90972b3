import { grammarFrom } from '../syntax/grammar.ts';
import { mending } from '../syntax/mending.ts';
import type { SyntaxNode } from '../syntax/node.ts';

const grammar = mending(grammarFrom('tree-sitter-go'), {
  anywhere: [
    // A generic alias, and `new` of a value.
    /(?<=\b\w+\[\w+(?:, \w+)* [^\n=]{1,200}\] )=/g,
    [/\bnew(?=\()/g, '_'],
  ],
  // `make` as a name of the project's own, and a method's type parameters.
  nearErrors: [[/\bmake(?=\()/g, '_'], /(?<=^func \([^()\n]+\) \w+)\[[^\n]*?\](?=\()/gm],
});

/** The grammar wants the last line ended. */
export function parse(text: string): SyntaxNode {
  return grammar(text.endsWith('\n') ? text : `${text}\n`, text);
}
