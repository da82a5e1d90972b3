// Go refuses an unused name or import, so these changes keep the code that they switch off.
import { MARKER, calleeOf, change, forcedInPlace, insertion, isField, removed } from '../mutations/changes.ts';
import type { Change, MutationRules } from '../mutations/rules.ts';
import { flipped, nextNumber, otherOperator, otherText, withoutSign } from '../mutations/tokens.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { fieldText, partsOf } from '../syntax/reading.ts';
import { FUNCTIONS, nodes } from './nodes.ts';
import { schemata } from './schemata.ts';

const operator = (node: SyntaxNode): Change[] => otherOperator(node.childForFieldName('operator'));
const isPanic = (node: SyntaxNode | null): boolean => node?.type === 'call_expression' && calleeOf(node) === 'panic';

function resultTypes(statement: SyntaxNode): string[] {
  const result = statement.closest(FUNCTIONS)?.childForFieldName('result');
  if (result?.type !== 'parameter_list') return result ? [result.text] : [];
  return partsOf(result).flatMap((group) =>
    Array.from(
      { length: Math.max(1, group.childrenForFieldName('name').length) },
      () => fieldText(group, 'type') ?? '',
    ),
  );
}

function returned(statement: SyntaxNode): Change[] {
  const values = partsOf(partsOf(statement)[0]);
  const types = resultTypes(statement);
  if (values.length !== types.length) return [];
  return values.flatMap((value, at) => {
    if (/^(nil|true|false|(int|float|interpreted_string)_literal)$/.test(value.type) || value.text.endsWith('{}'))
      return [];
    const zero = `func(${types[at]}) (healZero ${types[at]}) { return }(${value.text})`;
    return types[at] === 'error'
      ? change('error', value, zero, 'nil')
      : change('return', value, zero, 'its zero value');
  });
}

function switchedOff(statement: SyntaxNode): Change[] {
  const { parent } = statement;
  const isHeader = !parent || !/^(block|\w+_case)$/.test(parent.type) || isField(statement, 'communication');
  const panics = isPanic(statement.firstNamedChild);
  // A function with results may end in a panic, and in nothing that stands for one.
  if (isHeader || (panics && parent.parent?.type !== 'if_statement')) return [];
  return removed(statement, `if false { ${statement.text} }`, panics ? 'error' : 'statement');
}

/** A changed label may repeat another, which does not compile. */
function outsideLabels(changes: (node: SyntaxNode) => Change[]): (node: SyntaxNode) => Change[] {
  return (node) => {
    const holder = node.parent;
    const isKey = holder?.parent?.type === 'keyed_element' && holder.parent.firstNamedChild === holder;
    return isKey || (holder?.parent?.type === 'expression_case' && holder.type === 'expression_list')
      ? []
      : changes(node);
  };
}

const text = outsideLabels((node) => otherText(node, /%[-+# \d.*[\]]*[a-zA-Z%]/g));

export const mutations: MutationRules = {
  ...nodes,
  changes: {
    binary_expression: operator,
    assignment_statement: (node) => (fieldText(node, 'operator') === '=' ? switchedOff(node) : operator(node)),
    inc_statement: (node) => otherOperator(node.children.at(-1)),
    dec_statement: (node) => otherOperator(node.children.at(-1)),
    unary_expression: withoutSign,
    if_statement: (node) => forcedInPlace(node.childForFieldName('condition'), false, true),
    for_clause: (node) => forcedInPlace(node.childForFieldName('condition'), false),
    return_statement: returned,
    expression_statement: switchedOff,
    break_statement: switchedOff,
    continue_statement: switchedOff,
    true: outsideLabels(flipped),
    false: outsideLabels(flipped),
    int_literal: outsideLabels(nextNumber),
    float_literal: outsideLabels(nextNumber),
    interpreted_string_literal: text,
    raw_string_literal: text,
  },
  inert: ['import_declaration', 'type_declaration', 'array_type', 'struct_type'],
  throws: isPanic,
  canary: (body) => insertion(body.startIndex + 1, ` if true { panic("${MARKER}") };`),
  skip(body) {
    const zeros = resultTypes(body).map((type) => `*new(${type})`);
    return partsOf(body).length > 0
      ? insertion(body.startIndex + 1, ` if true { return ${zeros.join(', ')} };`)
      : undefined;
  },
  schemata,
  breaker: `\nfunc init() { panic("${MARKER}") }\n`,
};
