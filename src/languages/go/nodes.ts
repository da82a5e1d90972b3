import type { NodeTypes } from '../syntax/node-types.ts';

export const FUNCTIONS = ['function_declaration', 'method_declaration', 'func_literal'];

export const nodes = {
  calls: ['call_expression'],
  settings: ['selector_expression'],
  branches: [
    'if_statement',
    'expression_switch_statement',
    'type_switch_statement',
    'select_statement',
    'binary_expression',
    'for_statement',
  ],
  arms: ['expression_case', 'type_case', 'default_case', 'communication_case'],
  shortCircuits: ['&&', '||'],
  loops: ['for_statement'],
  blocks: ['source_file', 'block'],
  clauses: ['expression_case', 'type_case', 'default_case'],
  wrappers: ['expression_statement', 'if_statement'],
  exits: ['return_statement', 'break_statement', 'continue_statement', 'goto_statement'],
  bindings: ['short_var_declaration', 'assignment_statement', 'var_spec', 'const_spec'],
  bindingKeywords: ['this', 'self', 'const', 'var'],
} satisfies NodeTypes;
