import { withItsComma, withItsLine } from '../authoring/markers.ts';
import type { AuthoringRules } from '../authoring/rules.ts';
import type { Splice } from '../edits/splice.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { ANNOTATIONS } from './nodes.ts';

function unskip(marker: SyntaxNode): Splice | undefined {
  const { parent } = marker;
  if (marker.type === 'element_value_pair' && parent)
    return withItsComma(marker) ?? { start: parent.startIndex, end: parent.endIndex, text: '' };
  if (ANNOTATIONS.includes(marker.type)) return withItsLine(marker, ANNOTATIONS);
  const statement = marker.type === 'throw_statement' ? marker : parent;
  // Without its only statement, a bare `if` would take the next one.
  return statement?.parent?.type === 'block'
    ? withItsLine(marker, ['expression_statement', 'throw_statement'])
    : undefined;
}

export const authoring: AuthoringRules = {
  unskip,
  stubs: { givesUp: /^throw\b/, doesNothing: /^return( (null|0|false|""))?;$/ },
  exporting: { failure: /(\w+)\(.*\) has private access/ },
};
