import type { TermKinds } from '../edits/rules.ts';
import { type Kind, logicalKind, type Term } from '../edits/term.ts';
import { BLOCKS, nodes } from './nodes.ts';

const DEFINITIONS = ['function', 'class', 'object', 'trait', 'enum', 'type'];

export const vocabulary: TermKinds = {
  kinds: {
    type: [
      'val_definition.type',
      'var_definition.type',
      'parameter.type',
      'function_definition.return_type',
      'modifiers',
    ],
    name: ['identifier', 'type_identifier'],
    word: ['field_expression.field', 'infix_expression.operator'],
    literal: [
      'string',
      'interpolated_string_expression',
      'character_literal',
      'integer_literal',
      'floating_point_literal',
      'boolean_literal',
      'null_literal',
    ],
    hole: ['interpolation'],
    list: ['tuple_expression'],
    call: nodes.calls,
    arguments: ['arguments'],
    access: ['field_expression'],
    binding: ['val_definition', 'var_definition', 'assignment_expression'],
    function: ['function_definition', 'lambda_expression'],
    scope: ['class_definition', 'object_definition', 'trait_definition'],
    block: [...BLOCKS, 'template_body'],
    wrapper: ['parenthesized_expression'],
    condition: ['if_expression', 'match_expression'],
    loop: ['for_expression', 'while_expression'],
    try: ['try_expression'],
    exit: ['return_expression'],
    marker: ['annotation'],
  },
  patterns: [
    ...DEFINITIONS.map((definition) => `${definition}_definition.name`),
    'val_definition.pattern',
    'var_definition.pattern',
    'parameter.name',
    'lambda_expression.parameters',
    'case_clause.pattern',
  ],
  refine,
};

function refine(term: Term): Kind | undefined {
  if (term.type === 'assignment_expression') return term.parent?.type === 'arguments' ? 'pair' : undefined;
  return term.type === 'infix_expression' ? logicalKind(term) : undefined;
}
