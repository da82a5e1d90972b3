import type { TermKinds } from '../edits/rules.ts';
import { type Kind, type Term, fieldOf } from '../edits/term.ts';
import { nodes } from './nodes.ts';

export const vocabulary: TermKinds = {
  kinds: {
    token: ['line_continuation'],
    type: ['type'],
    name: ['identifier'],
    word: ['attribute.attribute', 'keyword_argument.name'],
    literal: ['string', 'concatenated_string', 'integer', 'float', 'true', 'false', 'none'],
    hole: ['interpolation'],
    list: ['list', 'tuple', 'set', 'expression_list'],
    record: ['dictionary'],
    pair: ['pair', 'keyword_argument'],
    call: nodes.calls,
    arguments: ['argument_list'],
    access: ['attribute', 'subscript'],
    binding: [...nodes.bindings, 'delete_statement'],
    function: ['function_definition', 'lambda'],
    scope: ['class_definition'],
    block: ['block'],
    wrapper: ['parenthesized_expression', 'expression_statement', 'typed_parameter'],
    await: ['await'],
    condition: ['if_statement', 'conditional_expression', 'boolean_operator', 'match_statement'],
    loop: nodes.loops,
    try: ['try_statement'],
    exit: ['return_statement', 'break_statement', 'continue_statement'],
    marker: ['decorator'],
  },
  patterns: [
    'assignment.left',
    'named_expression.name',
    'function_definition.name',
    'class_definition.name',
    'parameters',
    'lambda_parameters',
    'for_statement.left',
    'for_in_clause.left',
    'as_pattern_target',
  ],
  refine,
};

function refine(term: Term): Kind | undefined {
  const [only, second] = term.children;
  if (term.type === 'expression_statement' && second) return 'list';
  // A docstring is a comment. So is any other string that stands alone.
  if (term.type === 'expression_statement' && only?.type === 'string') return 'comment';
  return term.type === 'assignment' && !fieldOf(term, 'right') ? 'type' : undefined;
}
