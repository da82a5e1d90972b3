import type { NodeTypes } from '../syntax/node-types.ts';

const LOOPS = ['for_statement', 'while_statement'];

export const nodes = {
  calls: ['call'],
  getters: ['attribute'],
  settings: ['attribute', 'subscript', 'pair', 'keyword_argument', 'call'],
  branches: [
    'if_statement',
    'conditional_expression',
    'match_statement',
    'boolean_operator',
    'try_statement',
    'list_comprehension',
    ...LOOPS,
  ],
  arms: ['elif_clause', 'else_clause', 'case_clause', 'except_clause', 'except_group_clause', 'finally_clause'],
  handlers: ['except_clause'],
  shortCircuits: ['and', 'or'],
  loops: LOOPS,
  blocks: ['module', 'block'],
  clauses: ['elif_clause', 'else_clause', 'except_clause', 'finally_clause'],
  wrappers: ['expression_statement', 'if_statement', 'if_clause', 'else_clause'],
  exits: ['return_statement', 'raise_statement', 'assert_statement', 'break_statement', 'continue_statement'],
  bindings: ['assignment', 'augmented_assignment', 'named_expression', 'default_parameter', 'typed_default_parameter'],
  bindingKeywords: ['self'],
} satisfies NodeTypes;
