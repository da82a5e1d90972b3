import type { SyntaxNode } from '../syntax/node.ts';
import { declaredName, fieldText, partsOf } from '../syntax/reading.ts';
import { type TraitRules, ifElse, itself, lineageOf, onlyMovesValues, preambleOf } from '../traits/rules.ts';
import { annotationOf, hasModifier } from './modifiers.ts';
import { nodes } from './nodes.ts';

/** All that an editor calls in the `equals`, `hashCode` and `toString` that it writes. */
const FIELD_BY_FIELD =
  /^((deep)?([eE]quals|[hH]ashCode|[tT]oString)|canEqual|hash|compare|\w+To(Long|Int)Bits|valueOf|format(ted)?|append(Super)?|add|toStringHelper|isEquals|toHashCode|reflection\w+|get[A-Z]\w*|is[A-Z]\w*)$/;
const HANDS_ON = /^(super|this)\(([\w\s.,]|"[^"]*")*\);$/;
const REFUSES = /^throw new (UnsupportedOperationException|AssertionError)\(("[^"]*")?\);$/;

function isTrivial(fn: SyntaxNode): boolean {
  const body = fn.childForFieldName('body');
  const statements = (body && nodes.blocks.includes(body.type) ? partsOf(body) : [body ?? fn]).map(({ text }) => text);
  return onlyMovesValues(
    statements
      .filter((text) => !HANDS_ON.test(text) && !REFUSES.test(text))
      .map((text) => text.replace(/(Objects\.)?requireNonNull\((\w+)(, "[^"]*")?\)/, '$2')),
  );
}

function isBoilerplate(fn: SyntaxNode): boolean {
  if (annotationOf(fn, /^Generated$/)) return true;
  if (fn.type !== 'method_declaration' || !/^(equals|hashCode|toString)$/.test(declaredName(fn) ?? '')) return false;
  const isPlain = (call: SyntaxNode): boolean => {
    const name = declaredName(call) ?? '';
    return FIELD_BY_FIELD.test(name) && (!/^(get|is)/.test(name) || fieldText(call, 'arguments') === '()');
  };
  return (
    fn.descendantsOfType([...nodes.loops, 'switch_expression', 'lambda_expression', 'throw_statement']).length === 0 &&
    fn.descendantsOfType('method_invocation').every(isPlain)
  );
}

/** A `main`, or a method of a Spring configuration, that decides next to nothing. */
function isStartUp(fn: SyntaxNode): boolean {
  if (fn.type !== 'method_declaration') return false;
  const isMain = declaredName(fn) === 'main' && hasModifier(fn, 'static');
  const owner = fn.parent?.parent;
  const configures =
    annotationOf(fn, /^Bean$/) ??
    annotationOf(owner, /^(Auto)?Configuration$/) ??
    /\bRuntimeHintsRegistrar\b/.test(fieldText(owner, 'interfaces') ?? '');
  const guardsAccess = /HttpSecurity\b/.test(fieldText(fn, 'parameters') ?? '');
  if (guardsAccess || (!isMain && !configures)) return false;
  const decisions = fn.descendantsOfType(['if_statement', 'switch_label', 'ternary_expression']).length;
  return fn.descendantsOfType(nodes.loops).length === 0 && decisions <= (isMain ? 2 : 0);
}

function isDeprecated(node: SyntaxNode): boolean {
  if (!node.type.endsWith('_declaration')) return false;
  return annotationOf(node, /^Deprecated$/) !== undefined || /^[\s/*]*@deprecated\b/m.test(preambleOf(node));
}

export const traits: TraitRules = {
  errorPaths: { throw_statement: itself, catch_clause: itself },
  guards: { if_statement: ifElse },
  isTrivial,
  isBoilerplate,
  isStartUp,
  isDeprecated: (fn) => lineageOf(fn).some(isDeprecated),
};
