import { grammarFrom } from '../syntax/grammar.ts';
import { mending } from '../syntax/mending.ts';
import type { SyntaxNode } from '../syntax/node.ts';

const grammar = mending(grammarFrom('tree-sitter-java'), {
  anywhere: [
    // An annotation before the dots of varargs, and the import of a module.
    /@[\w.]+(?=\s*\.\.\.)/g,
    /(?<=^import )module(?= +\w)/gm,
  ],
  nearErrors: [
    // A record pattern with a qualified name, `final` in a pattern, and several patterns in one label.
    /(?<=(?:\bcase|\binstanceof|[(,])\s*)(?:\w+\.)+(?=[A-Z]\w*(?:<[^()\n]*>)?\()/g,
    /(?<=(?:\bcase|[(,])\s*)final\b/g,
    /(?<=\bcase [\w.]+ _)(?:,\s*[\w.]+ _)+/g,
    // Statements before a constructor's call of another.
    [/(?<=[;}]\s*)(?:super|this)(?=\()/g, '_'],
  ],
});

export function parse(text: string): SyntaxNode {
  return grammar(text);
}
