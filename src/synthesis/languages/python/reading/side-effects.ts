import type { SyntaxNode } from '../../../../languages/parse.ts';
import { CALLEES } from '../../../../languages/python/io.ts';
import { type PythonScope, fullNameOf, readScope } from '../../../../languages/python/scopes.ts';
import type { FoundFunction } from '../../../../languages/syntax/functions.ts';
import type { Span } from '../../../../generators/generator.ts';

/** Follows the functions and methods that the target calls in its own file. The executor stops whatever lies beyond. */
export function sideEffectOf({ lines }: Span, scope: PythonScope, functions: FoundFunction[]): string | undefined {
  const queue = new Set(functions.filter(({ node }) => node.line >= lines[0] && node.endLine <= lines[1]));
  for (const { node, symbol } of queue) {
    const local = readScope(node.childForFieldName('body'));
    const names = { ...scope, imports: new Map([...scope.imports, ...local.imports]) };
    const parameters = new Set(node.childForFieldName('parameters')?.text.match(/\w+(?=\s*[,:=)])/g));
    for (const call of node.descendantsOfType('call')) {
      const name = fullNameOf(call, names).replace(/^(self|cls)\./, symbol.replace(/[^.]*$/, ''));
      const callee = functions.find((other) => other.symbol === name);
      if (callee) queue.add(callee);
      else if (!parameters.has(firstNameOf(call)) || /_(text|bytes)$/.test(name)) {
        const reach = CALLEES.find(([pattern]) => pattern.test(name));
        if (reach) return reach[1];
      }
    }
  }
  return undefined;
}

const firstNameOf = (call: SyntaxNode): string => /^\w*/.exec(call.text)?.[0] ?? '';
