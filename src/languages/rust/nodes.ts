import type { NodeTypes } from '../syntax/node-types.ts';

const LOOPS = ['for_expression', 'while_expression', 'loop_expression'];

export const nodes = {
  calls: ['call_expression', 'macro_invocation'],
  settings: ['attribute'],
  branches: ['if_expression', 'match_expression', 'binary_expression', ...LOOPS],
  arms: ['else_clause', 'match_block', 'match_arm'],
  shortCircuits: ['&&', '||'],
  loops: LOOPS,
  blocks: ['source_file', 'block'],
  bodies: ['match_block', 'declaration_list'],
  clauses: ['else_clause'],
  wrappers: ['expression_statement', 'if_expression', 'else_clause'],
  exits: ['return_expression', 'try_expression', 'break_expression', 'continue_expression'],
  bindings: ['let_declaration', 'assignment_expression', 'compound_assignment_expr', 'const_item', 'static_item'],
  attributes: ['attribute_item'],
  bindingKeywords: ['self', 'const', 'let', 'mut', 'static', 'pub'],
} satisfies NodeTypes;
