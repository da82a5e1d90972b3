import type { TermKinds } from '../edits/rules.ts';
import { type Kind, logicalKind, type Term } from '../edits/term.ts';
import { FUNCTIONS, nodes } from './nodes.ts';

export const vocabulary: TermKinds = {
  kinds: {
    type: ['var_spec.type', 'const_spec.type', 'parameter_declaration.type'],
    name: ['identifier', 'type_identifier', 'package_identifier'],
    word: ['field_identifier', 'qualified_type.name'],
    literal: [
      'interpreted_string_literal',
      'raw_string_literal',
      'rune_literal',
      'int_literal',
      'float_literal',
      'imaginary_literal',
      'true',
      'false',
      'nil',
    ],
    list: ['literal_value'],
    pair: ['keyed_element'],
    call: nodes.calls,
    arguments: ['argument_list'],
    access: ['selector_expression', 'index_expression'],
    binding: [...nodes.bindings, 'inc_statement', 'dec_statement'],
    function: FUNCTIONS,
    block: ['block'],
    wrapper: ['parenthesized_expression', 'expression_statement', 'literal_element'],
    condition: ['if_statement', 'expression_switch_statement', 'type_switch_statement', 'select_statement'],
    loop: nodes.loops,
    exit: nodes.exits,
  },
  patterns: [
    'short_var_declaration.left',
    'var_spec.name',
    'const_spec.name',
    'type_spec.name',
    'type_alias.name',
    'function_declaration.name',
    'parameter_declaration.name',
    'variadic_parameter_declaration.name',
    'range_clause.left',
  ],
  refine,
};

function refine(term: Term): Kind | undefined {
  if (term.type === 'expression_list') return term.children.length === 1 ? 'wrapper' : undefined;
  if (term.type === 'literal_value') return term.children.some(({ kind }) => kind === 'pair') ? 'record' : undefined;
  // A parameter list inside a type declares nothing that code can use.
  if (term.type === 'function_type' || term.type === 'interface_type') return 'scope';
  return term.type === 'binary_expression' ? logicalKind(term) : undefined;
}
