import type { NodeTypes } from '../syntax/node-types.ts';

export const CONSTRUCTORS = ['constructor_declaration', 'compact_constructor_declaration'];
export const FUNCTIONS = ['method_declaration', ...CONSTRUCTORS, 'lambda_expression'];
export const CLASSES = ['class_declaration', 'interface_declaration', 'enum_declaration', 'record_declaration'];
export const ANNOTATIONS = ['annotation', 'marker_annotation'];
export const TRIES = ['try_statement', 'try_with_resources_statement'];
export const INTEGERS = ['decimal', 'hex', 'octal', 'binary'].map((base) => `${base}_integer_literal`);
export const FLOATS = ['decimal_floating_point_literal', 'hex_floating_point_literal'];
export const BLOCKS = ['block', 'constructor_body', 'switch_block_statement_group'];
export const CLASS_BODIES = ['class_body', 'interface_body', 'enum_body_declarations'];
const LOOPS = ['for_statement', 'enhanced_for_statement', 'while_statement', 'do_statement'];

export const nodes = {
  calls: ['method_invocation'],
  constructions: ['object_creation_expression'],
  settings: ['field_access'],
  branches: ['if_statement', 'switch_expression', 'ternary_expression', 'binary_expression', ...TRIES, ...LOOPS],
  arms: ['switch_block', 'switch_block_statement_group', 'switch_rule', 'catch_clause', 'finally_clause'],
  handlers: ['catch_clause'],
  shortCircuits: ['&&', '||'],
  loops: LOOPS,
  blocks: ['program', ...BLOCKS, ...CLASS_BODIES],
  bodies: ['switch_block', 'enum_body'],
  clauses: ['catch_clause', 'finally_clause', 'switch_rule'],
  wrappers: ['expression_statement', 'if_statement'],
  exits: ['return_statement', 'throw_statement', 'break_statement', 'continue_statement', 'yield_statement'],
  bindings: ['variable_declarator', 'assignment_expression', 'resource'],
  bindingKeywords: ['this', 'final', 'var'],
} satisfies NodeTypes;
