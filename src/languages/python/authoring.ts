import { withItsComma, withItsLine } from '../authoring/markers.ts';
import type { AuthoringRules } from '../authoring/rules.ts';
import type { Splice } from '../edits/splice.ts';
import type { SyntaxNode } from '../syntax/node.ts';

function unskip(marker: SyntaxNode): Splice | undefined {
  const { startIndex: start, endIndex: end, parent } = marker;
  if (parent?.type === 'list') return withItsComma(marker) ?? { start, end, text: '' };
  const holders = ['decorator', 'expression_statement', 'raise_statement', 'return_statement'];
  return withItsLine(parent?.type === 'assignment' ? parent : marker, holders);
}

function isAbstract(fn: SyntaxNode): boolean {
  const around = [fn.parent?.type === 'decorated_definition' ? fn.parent : null, fn.closest('class_definition')];
  const heads = around.map((each) => each?.text.split(/\bdef /, 1)[0] ?? '');
  return heads.some((head) => /@(abc\.)?abstract|^class \w+\([^)]*\b(Protocol|ABC)\b/.test(head));
}

export const authoring: AuthoringRules = {
  unskip,
  stubs: {
    givesUp: /^raise\b/,
    doesNothing: /^(pass|\.\.\.|return( (None|0|''|""|\[\]|\{\}))?)$/,
    marks: {
      hint: /(^|:)\s*(pass|\.\.\.)\s*$/m,
      // An empty method is more often a hook than work to do.
      test: (statement, isMethod) => !isMethod && /^(pass|\.\.\.)$/.test(statement),
    },
    isAbstract,
  },
  placeholders: {
    declaration: /\b(class|def) |^(?=\w+ =)/,
    write(name, method) {
      const define = (what: string, body: string): string => `def ${what}(*args, **kwargs): ${body}`;
      const failing = define(method ?? name, 'raise NotImplementedError');
      return method ? `class ${name}:\n    ${define('__init__', 'pass')}\n    ${failing}` : failing;
    },
  },
  lacksName: /module '.*' has no attribute/,
};
