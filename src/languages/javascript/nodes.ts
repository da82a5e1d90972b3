import type { NodeTypes } from '../syntax/node-types.ts';

export const FUNCTIONS = [
  'function_declaration',
  'generator_function_declaration',
  'function_expression',
  'generator_function',
  'arrow_function',
  'method_definition',
];
export const CLASSES = ['class_declaration', 'abstract_class_declaration', 'class'];
export const LOOPS = ['for_statement', 'for_in_statement', 'while_statement', 'do_statement'];

export const nodes = {
  calls: ['call_expression'],
  constructions: ['new_expression'],
  getters: ['member_expression'],
  settings: ['member_expression', 'subscript_expression', 'pair'],
  branches: ['if_statement', 'ternary_expression', 'switch_statement', 'binary_expression', 'try_statement', ...LOOPS],
  arms: ['else_clause', 'switch_body', 'switch_case', 'catch_clause', 'finally_clause'],
  handlers: ['catch_clause'],
  shortCircuits: ['&&', '||'],
  loops: LOOPS,
  blocks: ['program', 'statement_block'],
  bodies: ['class_body', 'switch_body', 'module'],
  clauses: ['else_clause', 'catch_clause', 'finally_clause', 'method_definition'],
  wrappers: ['expression_statement', 'if_statement', 'else_clause'],
  exits: ['return_statement', 'throw_statement', 'break_statement', 'continue_statement'],
  bindings: [
    'variable_declarator',
    'assignment_expression',
    'augmented_assignment_expression',
    'assignment_pattern',
    'required_parameter',
    'optional_parameter',
  ],
  bindingKeywords: ['this', 'self', 'const', 'let', 'var', 'static'],
} satisfies NodeTypes;
