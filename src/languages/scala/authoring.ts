import { withItsDot, withItsLine } from '../authoring/markers.ts';
import type { AuthoringRules } from '../authoring/rules.ts';
import type { Splice } from '../edits/splice.ts';
import type { SyntaxNode } from '../syntax/node.ts';

function unskip(marker: SyntaxNode): Splice | undefined {
  const { startIndex: start, endIndex: end, parent, tree } = marker;
  const line = withItsLine(marker, ['annotation']);
  if (line || marker.text !== 'ignore' || tree.text[start - 1] === '.') return line ?? withItsDot(marker, ['ignore']);
  return { start, end, text: parent?.type === 'infix_expression' ? 'in' : 'test' };
}

export const authoring: AuthoringRules = {
  unskip,
  stubs: {
    givesUp: /^throw\b/,
    doesNothing: /^return( (null|None|0|false|""|\{\}))?$/,
    marks: { hint: /\?\?\?/, test: (statement) => statement === '???' },
  },
};
