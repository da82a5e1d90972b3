// The grammar leaves a macro's arguments as tokens, so they are parsed again as those of a call.
import { routine } from '../../assertions/lowering.ts';
import {
  assertion,
  block,
  call,
  declare,
  exit,
  list,
  literal,
  named,
  operation,
  type IrTerm,
  unknown,
} from '../../assertions/terms.ts';
import type { TestDeclaration } from '../../syntax/declarations.ts';
import type { SyntaxNode } from '../../syntax/node.ts';
import { declaredName, lastNameIn } from '../../syntax/reading.ts';

/** Lowers the text of a list of expressions. Undefined when it is no such list. */
export type LowerList = (text: string, macro: SyntaxNode) => IrTerm[] | undefined;

const FAILS = /^(panic|unreachable|bail)$/;

export function lowerMacro(node: SyntaxNode, lowerList: LowerList, line: number): IrTerm {
  const name = lastNameIn(node.childForFieldName('macro')) ?? '';
  // The second argument of `matches!` is a pattern.
  const whole = name.endsWith('matches') ? undefined : lowerList(node.lastNamedChild?.text.slice(1, -1) ?? '', node);
  const args = whole ?? [unknown(...lowerOpening(node, lowerList)), unknown()];
  const claim = claimOf(name, args);
  if (claim) return assertion(claim, line);
  if (FAILS.test(name)) return block([assertion(literal(false), line), exit('break')]);
  if (name === 'matches') return operation('matches', ...args.slice(0, 1));
  return name === 'vec' && whole ? list(whole) : call(named(`${name}!`), args, line);
}

/** A test that a macro writes checks what the macro's definition and the closures among its arguments check. */
export function lowerMacroTest(test: TestDeclaration, lowerList: LowerList): IrTerm {
  const { node, line } = test;
  const args = lowerList(node.lastNamedChild?.text.slice(1, -1) ?? '', node) ?? [];
  const expansion = call(named(`${lastNameIn(node.childForFieldName('macro')) ?? ''}!`), args, line);
  return { ...routine(node, block([expansion])), runs: test };
}

/** Where the arguments are no list of expressions, the first may still be an expression. */
function lowerOpening(macro: SyntaxNode, lowerList: LowerList): IrTerm[] {
  const tokens = macro.lastNamedChild;
  const end = tokens?.children.find(({ type }) => type === ',' || type === ';' || type === '=>');
  if (!tokens || !end) return [];
  return lowerList(macro.tree.text.slice(tokens.startIndex + 1, end.startIndex), macro) ?? [];
}

/** Undefined unless the macro is an assertion. */
function claimOf(name: string, args: IrTerm[]): IrTerm | undefined {
  const [first = unknown(), second = unknown()] = args;
  if (/^((debug|prop)_)?assert$|^ensure$/.test(name)) return first;
  const comparison = /^(?:debug_|prop_)?assert_(eq|ne)$/.exec(name)?.[1];
  if (comparison) return operation(comparison === 'eq' ? '==' : '!=', first, second);
  return /^assert_(matches|\w*snapshot)$/.test(name) ? operation('matches', unknown(...args)) : undefined;
}

/** A macro's body is no syntax tree either. It checks something if it holds an assertion, and may if it calls anything. */
export function lowerMacroDefinition(node: SyntaxNode): IrTerm {
  const name = `${declaredName(node) ?? ''}!`;
  const body = node.text.slice(node.text.indexOf('=>'));
  if (/\b(\w*assert\w*|panic|unreachable)!/.test(body))
    return declare(name, routine(node, block([assertion(operation('matches', unknown()), node.line)])));
  const macros = new Set(body.match(/\b\w+!(?=\s*[([{])/g));
  // No name holds a space, so this one stays unseen.
  const rest = /\w!?\s*\(/.test(body) ? [`the body of ${name}`] : [];
  const calls = [...macros, ...rest]
    .filter((other) => other !== name)
    .map((other) => call(named(other), [], node.line));
  return declare(name, routine(node, block(calls)));
}
