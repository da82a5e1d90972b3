// A deferred function that calls `recover()` catches the panics of the statements after it. It cannot undo `t.Error`.
import { type Lowering, routine } from '../../assertions/lowering.ts';
import { block, declare, exit, type IrTerm } from '../../assertions/terms.ts';
import type { SyntaxNode } from '../../syntax/node.ts';
import { fieldText } from '../../syntax/reading.ts';

/** A helper is known by its name. A bare `defer recover()` recovers nothing. */
const RECOVERS = /^defer\s+(func\b[^]*\brecover\(\)|(?!recover\()\w*([rR]ecover|[pP]anic)\w*\()/;
const ONLY_TALKS = /^(recover|print(ln)?|fmt\.Print\w*|log\.Print\w*|\w+\.Logf?)$/;
const PLAIN_PANIC = /^panic\(("[^"]*"|\d+)\)$/;

export function lowerStatements(statements: SyntaxNode[], lowering: Lowering): IrTerm {
  const at = statements.findIndex(({ type, text }) => type === 'defer_statement' && RECOVERS.test(text));
  const deferred = statements[at];
  if (!deferred) return block(statements.map(lowering.lower));
  const opening = statements.slice(0, at + 1).map(lowering.lower);
  const rest = statements.slice(at + 1);
  const body = lowerStatements(rest, lowering);
  // What is recovered is then the test's own literal.
  if (rest[0] && PLAIN_PANIC.test(rest[0].text)) {
    const thrown = lowering.lower(rest[0].descendantsOfType('argument_list')[0]?.firstNamedChild);
    return block([declare('recover', routine(rest[0], exit('return', thrown))), ...opening, body]);
  }
  return block([...opening, { is: 'try', body, handlers: [{ catchesFailures: isSilent(deferred), body: block([]) }] }]);
}

/** Whether nothing can learn of the panic from it. */
function isSilent(deferred: SyntaxNode): boolean {
  return deferred
    .descendantsOfType(['call_expression', 'assignment_statement', 'inc_statement', 'send_statement'])
    .every((node) => {
      if (node.type !== 'call_expression') return fieldText(node, 'left') === '_';
      const callee = node.childForFieldName('function');
      return callee?.type === 'func_literal' || ONLY_TALKS.test(callee?.text ?? '');
    });
}
