import type { TermKinds } from '../edits/rules.ts';
import { type Kind, fieldOf, groupOf, logicalKind, type Term } from '../edits/term.ts';
import { ANNOTATIONS, CLASSES, CLASS_BODIES, FLOATS, FUNCTIONS, INTEGERS, TRIES, nodes } from './nodes.ts';

export const vocabulary: TermKinds = {
  kinds: {
    type: [
      ...['local_variable_declaration', 'field_declaration', 'method_declaration'].map((each) => `${each}.type`),
      ...['formal_parameter', 'enhanced_for_statement', 'resource', 'cast_expression'].map((each) => `${each}.type`),
      'type_arguments',
      'type_parameters',
      'throws',
    ],
    name: ['identifier', 'type_identifier'],
    word: ['field_access.field', 'element_value_pair.key', 'scoped_identifier.name'],
    literal: ['string_literal', 'character_literal', ...INTEGERS, ...FLOATS, 'true', 'false', 'null_literal'],
    list: ['array_initializer', 'element_value_array_initializer'],
    pair: ['element_value_pair'],
    call: [...nodes.calls, ...nodes.constructions],
    arguments: ['argument_list', 'annotation_argument_list'],
    access: ['field_access', 'array_access'],
    binding: [...nodes.bindings, 'update_expression'],
    function: FUNCTIONS,
    scope: CLASSES,
    block: ['block', 'constructor_body', ...CLASS_BODIES],
    wrapper: ['parenthesized_expression', 'expression_statement', 'cast_expression'],
    condition: ['if_statement', 'switch_expression', 'ternary_expression'],
    loop: nodes.loops,
    try: TRIES,
    exit: ['return_statement', 'break_statement', 'continue_statement'],
    marker: ANNOTATIONS,
  },
  patterns: [
    ...[...CLASSES, 'method_declaration', 'variable_declarator', 'formal_parameter'].map((each) => `${each}.name`),
    ...['catch_formal_parameter', 'enhanced_for_statement', 'resource', 'instanceof_expression'].map(
      (each) => `${each}.name`,
    ),
    'inferred_parameters',
  ],
  refine,
};

function refine(term: Term): Kind | undefined {
  if (term.type === 'method_invocation') groupCallee(term);
  const parameter = term.type === 'lambda_expression' ? fieldOf(term, 'parameters') : undefined;
  if (parameter?.kind === 'name') parameter.declares = true;
  return term.type === 'binary_expression' ? logicalKind(term) : undefined;
}

/** The grammar has no node for the `cart.total` of `cart.total()`, which other languages have. */
function groupCallee(call: Term): void {
  const [name, given] = [fieldOf(call, 'name'), fieldOf(call, 'arguments')];
  if (!name || !given || !fieldOf(call, 'object')) return;
  const at = call.parts.indexOf(name) + 1;
  const parts = call.parts.slice(0, at);
  const children = call.children.filter((child) => parts.includes(child));
  const callee: Term = { ...(groupOf(parts) as Term), kind: 'access', type: 'callee', field: 'function', children };
  name.kind = 'word';
  for (const part of parts) part.parent = callee;
  Object.assign(call, { parts: [callee, ...call.parts.slice(at)], children: [callee, given] });
}
