import { once } from '../../system/collections.ts';
import { readTextOrEmpty } from '../../system/files.ts';
import { packagePath } from '../../system/paths.ts';
import type { ConditionRules, Probes } from '../conditions/rules.ts';
import { type Wrap, insertion } from '../mutations/wraps.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { ancestorsOf, fieldText, partsOf } from '../syntax/reading.ts';

/** A class does not mangle it, and `import *` does not take it. */
const NAME = '__heal__';
const CONSTANT = /^(true|false|none|integer|float|ellipsis|lambda|generator_expression)$/;
const RESULT = /^(string|concatenated_string|list|tuple|set|dictionary|\w+_comprehension)$/;
const CLASS = /(^|\.)_?[A-Z]\w*$|^(dict|list|set|tuple|object)$/;
/** They bind more loosely than `or`, so the grammar has misread a text in which it holds one with no brackets. */
const LOOSER = /^(as_pattern|list_splat|dictionary_splat|named_expression|conditional_expression)$/;
const COMPILING = /^@\s*([\w.]*\.)?(n?jit|(gu)?vectorize|cfunc|script|kernel|stencil)\b|^@\s*tf\.function\b/;
const COMPOUND = /^(if|for|while|try|with|match)_statement$|_definition$/;

const conditionOf = (node: SyntaxNode): SyntaxNode | null => node.childForFieldName('condition');
const codeOf = (node: SyntaxNode): SyntaxNode[] => partsOf(node).filter(({ type }) => type !== 'line_continuation');
const runtimeText = once(() => readTextOrEmpty(packagePath('dist/heal_conditions.py')));

export const conditions: ConditionRules = {
  tests: {
    if_statement: conditionOf,
    elif_clause: conditionOf,
    while_statement: conditionOf,
    if_clause: (node) => codeOf(node)[0],
    conditional_expression: (node) => codeOf(node)[1],
  },
  junctions: ['boolean_operator'],
  choice: 'conditional_expression',
  connectiveOf({ type, children }) {
    if (type === 'boolean_operator') return children.some((child) => child.type === 'and') ? 'and' : 'or';
    return type === 'not_operator' ? 'not' : undefined;
  },
  isConstant: (node) =>
    CONSTANT.test(node.type) || (node.type === 'string' && node.descendantsOfType('interpolation').length === 0),
  isResult: (node) => RESULT.test(node.type) || (node.type === 'call' && CLASS.test(fieldText(node, 'function') ?? '')),
  isExempt: (node) =>
    node.closest('assert_statement') !== null ||
    /^(not\s+)?(\w+\.)?TYPE_CHECKING$|^__name__\s*[=!]=\s*['"]__main__['"]$/.test(node.text) ||
    ancestorsOf(node, 'block').some(({ parent }) =>
      /^(\w+\.)?TYPE_CHECKING$/.test(fieldText(parent, 'condition') ?? ''),
    ),
  obstacleTo(node, operands) {
    const isMisread = (each: SyntaxNode): boolean =>
      each !== node && LOOSER.test(each.type) && each.parent?.type !== 'parenthesized_expression';
    if (operands.some(isMisread)) return 'heal cannot tell where it ends';
    if (node.closest('type')) return 'an annotation can be read as text';
    if (ancestorsOf(node, 'interpolation').some(({ children }) => children.some(({ type }) => type === '=')))
      return 'an f-string prints its text';
    const isCompiled = ancestorsOf(node, 'decorated_definition').some((each) =>
      partsOf(each).some((part) => part.type === 'decorator' && COMPILING.test(part.text)),
    );
    return isCompiled ? 'a decorator compiles its function' : undefined;
  },
  // The patterns may be in the project's settings.
  mayExclude: () => true,
  probes: (fileId): Probes => ({
    alone: (id) => [`${NAME}.alone(${NAME}.enter(${id}),(`, '))'],
    operand: (weight, isTested) => [`${NAME}.${isTested ? 'tested' : 'untested'}(${weight},(`, '))'],
    connective: (kind) =>
      kind === 'not'
        ? { around: [`${NAME}.negated(`, ')'], operator: '' }
        : { around: [`(${NAME}.${kind === 'and' ? 'BOTH' : 'EITHER'}<`, ')'], operator: '<' },
    decision: (id) => [`${NAME}.note(${NAME}.enter(${id}),`, ')'],
    expression: (isTested) => [`${NAME}.${isTested ? 'outcome' : 'result'}(`, ')'],
    runtime(root, log) {
      const probes = '__import__("sys").__dict__.get("_heal_conditions")';
      const start = `__import__("builtins").exec(${JSON.stringify(runtimeText())}, {"LOG": ${JSON.stringify(log)}})`;
      return [atTop(root, `${NAME} = ${probes} or ${start} or ${probes}; ${NAME}.enter(${fileId})`)];
    },
  }),
};

/** After the docstring and the imports from `__future__`, and on a line that is there already, if one will do. */
function atTop(root: SyntaxNode, code: string): Wrap {
  const statements = codeOf(root);
  const isPrologue = (statement: SyntaxNode, at: number): boolean =>
    statement.type === 'future_import_statement' || (at === 0 && isText(statement));
  const last = statements.findLast(isPrologue);
  if (last) return insertion(last.endIndex, `; ${code}`);
  const { startIndex, type } = statements[0] ?? root;
  if (!COMPOUND.test(type)) return insertion(startIndex, `${code}; `);
  const blank = /(?<=^|\n)\r?\n$/.exec(root.tree.text.slice(0, startIndex));
  return blank ? insertion(blank.index, code) : insertion(startIndex, `${code}\n`);
}

function isText(node: SyntaxNode): boolean {
  const parts = codeOf(node);
  return (
    node.type.endsWith('string') ||
    (/^(expression_statement|parenthesized_expression)$/.test(node.type) && parts.every(isText))
  );
}
