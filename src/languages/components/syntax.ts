import { syntax as javascript } from '../javascript/syntax.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import type { Syntax } from '../syntax/syntax.ts';
import { type Script, scriptsOf } from './scripts.ts';

const blank = (markup: string): string => markup.replace(/[^\n]/g, ' ');

/** The parser is given blanks for all but the scripts, so every position is the file's own. */
function parse(text: string, extension: string): SyntaxNode {
  const scripts = scriptsOf(text, extension);
  let code = '';
  for (const { start, end } of scripts) {
    const gap = blank(text.slice(code.length, start));
    // These end a comment, and a statement, that the block before left open.
    code += (code === '' ? gap : `\r${gap.slice(1, -1)};`) + text.slice(start, end);
  }
  const root = javascript.parse(code + blank(text.slice(code.length)).replace(/^ /, '\r'), dialectOf(scripts));
  root.tree.text = text;
  return root;
}

/** One that reads all of the blocks. */
function dialectOf(scripts: Script[]): string {
  const has = (part: string): boolean => scripts.some(({ lang }) => lang.includes(part));
  return `${has('ts') ? 'ts' : 'js'}${has('x') ? 'x' : ''}`;
}

export const syntax: Syntax = { ...javascript, parse };
