import type { NodeTypes } from '../syntax/node-types.ts';

export const BLOCKS = ['block', 'indented_block'];
const LOOPS = ['for_expression', 'while_expression', 'do_while_expression'];

export const nodes = {
  calls: ['call_expression'],
  branches: ['if_expression', 'match_expression', 'try_expression', ...LOOPS],
  arms: ['case_block', 'case_clause', 'catch_clause', 'finally_clause'],
  handlers: ['catch_clause'],
  shortCircuits: ['&&', '||'],
  loops: LOOPS,
  blocks: ['compilation_unit', 'template_body', ...BLOCKS],
  bodies: ['case_block'],
  clauses: ['catch_clause', 'finally_clause'],
  wrappers: ['if_expression'],
  exits: ['return_expression', 'throw_expression'],
  bindings: ['val_definition', 'var_definition', 'assignment_expression', 'parameter'],
  bindingKeywords: ['this', 'self', 'val', 'var'],
} satisfies NodeTypes;
