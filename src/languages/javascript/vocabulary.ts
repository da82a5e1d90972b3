import type { TermKinds } from '../edits/rules.ts';
import { fieldOf, type Kind, logicalKind, type Term } from '../edits/term.ts';
import { FUNCTIONS, nodes } from './nodes.ts';

const CASTS = new Set(['as_expression', 'satisfies_expression']);

export const vocabulary: TermKinds = {
  kinds: {
    type: ['type_annotation', 'type_arguments', 'type_parameters', 'type_predicate_annotation', 'asserts_annotation'],
    name: [
      'identifier',
      'type_identifier',
      'shorthand_property_identifier',
      'shorthand_property_identifier_pattern',
      'this',
    ],
    word: ['property_identifier', 'private_property_identifier'],
    literal: ['string', 'template_string', 'number', 'regex', 'true', 'false', 'null', 'undefined', 'jsx_text'],
    hole: ['template_substitution'],
    list: ['array'],
    record: ['object'],
    pair: ['pair', 'jsx_attribute'],
    call: [...nodes.calls, ...nodes.constructions],
    arguments: ['arguments'],
    access: ['member_expression', 'subscript_expression'],
    binding: [
      'variable_declarator',
      'assignment_expression',
      'augmented_assignment_expression',
      'update_expression',
      'assignment_pattern',
      'public_field_definition',
      'field_definition',
    ],
    function: FUNCTIONS,
    scope: ['class_declaration', 'abstract_class_declaration'],
    block: ['statement_block'],
    wrapper: ['parenthesized_expression', 'expression_statement', 'non_null_expression', 'type_assertion', ...CASTS],
    await: ['await_expression'],
    condition: ['if_statement', 'ternary_expression', 'switch_statement'],
    loop: nodes.loops,
    try: ['try_statement'],
    exit: ['return_statement', 'break_statement', 'continue_statement'],
    marker: ['decorator'],
  },
  patterns: [
    'variable_declarator.name',
    'function_declaration.name',
    'generator_function_declaration.name',
    'class_declaration.name',
    'abstract_class_declaration.name',
    'interface_declaration.name',
    'type_alias_declaration.name',
    'enum_declaration.name',
    'formal_parameters',
    'arrow_function.parameter',
    'catch_clause.parameter',
    'for_in_statement.left',
    'pair_pattern.value',
  ],
  refine,
};

const REFINED: Record<string, (term: Term) => Kind | undefined> = {
  binary_expression: logicalKind,
  unary_expression: (term) => (fieldOf(term, 'operator')?.text === 'delete' ? 'binding' : undefined),
  required_parameter: (term) => (fieldOf(term, 'value') ? 'binding' : 'wrapper'),
  interface_declaration: () => 'type',
  type_alias_declaration: () => 'type',
  empty_statement: () => 'token',
  jsx_text: ({ text }) => (text.trim() === '' ? 'token' : undefined),
};

function refine(term: Term): Kind | undefined {
  const { type, parent } = term;
  // Parts are added once they are read, so a cast that has some is past its expression.
  if (parent && CASTS.has(parent.type) && parent.parts.length > 0 && term.kind !== 'comment') return 'type';
  return REFINED[type]?.(term);
}
