import { grammarFrom } from '../syntax/grammar.ts';
import { mending } from '../syntax/mending.ts';
import type { SyntaxNode } from '../syntax/node.ts';

const STRING_OR_COMMENT = String.raw`#.*|"""(?:\\[^]|[^\\])*?"""|'''(?:\\[^]|[^\\])*?'''|"(?:\\[^]|[^\\"\n])*"|'(?:\\[^]|[^\\'\n])*'`;
const TOKENS = new RegExp(String.raw`${STRING_OR_COMMENT}|[()[\]{}]|\\\r?\n|\n[ \t]*`, 'g');

/** Inside brackets, the grammar takes a line that is indented less than its statement for the end of the block. */
function joinShallowLines(text: string): string {
  const joined = text.split('');
  let [depth, indent] = [0, 0];
  let breaks: [start: number, end: number][] = [];
  let shallow = false;
  for (const { 0: token, index } of text.matchAll(TOKENS)) {
    if ('([{'.includes(token)) depth++;
    else if (')]}'.includes(token)) depth = Math.max(depth - 1, 0);
    else if (depth > 0 && /^[\n#]/.test(token)) {
      breaks.push([index, index + token.length]);
      shallow ||= token[0] === '\n' && token.length < indent && !/[\r\n]/.test(text.charAt(index + token.length));
    } else if (token[0] === '\n') indent = token.length;
    if (depth > 0) continue;
    // Only now, so that a bracket which is never closed joins nothing.
    if (shallow) for (const [start, end] of breaks) joined.fill(' ', start, end);
    [breaks, shallow] = [[], false];
  }
  return joined.join('');
}

const grammar = mending(grammarFrom('tree-sitter-python'), {
  anywhere: [
    // Type parameters with defaults, template strings, and exceptions listed without brackets.
    /(?<=\b(?:def|class|type) \w+)\[(?:[^[\]]|\[[^[\]]*\])*\]/g,
    [/(?<=[\s(=,[]r?)t(?=r?['"])/g, 'f'],
    [/,(?<=\bexcept [\w., ]+)/g, '|'],
    [/\blazy (?:import|from)\b/g, (words) => words.slice('lazy '.length)],
    [/^[^]+/g, joinShallowLines],
  ],
  nearErrors: [
    // A comment that is indented less than the decorator above it.
    /#(?<=^[ \t]*@.*\s+#).*(?:\s+#.*)*/gm,
    // A format that fills with `=`, as in f"{a:=^10}".
    [/=(?<=\{[^{}\n]{1,200}:=)(?=[^\s{}]*[{}])/g, '_'],
    // Unpacking in an index, an annotation or a bare tuple.
    /\*(?<=(?:[[,:=]|\b(?:in|return|yield)) ?\*)(?=[([]|[\w.]+[([])/g,
    // Names that are keywords only in some places, or were in Python 2.
    [/\b(?:print|exec|type|match)(?=[.[(,)]| [=>])/g, '_'],
  ],
});

export function parse(text: string): SyntaxNode {
  return grammar(text);
}
