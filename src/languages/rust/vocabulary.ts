import type { TermKinds } from '../edits/rules.ts';
import { groupOf, type Kind, logicalKind, type Term } from '../edits/term.ts';
import { nodes } from './nodes.ts';

const ITEMS = ['function', 'const', 'static', 'struct', 'enum', 'union', 'trait', 'type', 'mod'];

export const vocabulary: TermKinds = {
  kinds: {
    token: ['mutable_specifier', 'empty_statement'],
    type: [
      'let_declaration.type',
      'const_item.type',
      'static_item.type',
      'parameter.type',
      'function_item.return_type',
    ],
    name: ['identifier', 'type_identifier', 'self'],
    word: ['field_identifier', 'scoped_identifier.name', 'scoped_type_identifier.name'],
    literal: [
      'string_literal',
      'raw_string_literal',
      'char_literal',
      'integer_literal',
      'float_literal',
      'boolean_literal',
    ],
    list: ['array_expression', 'tuple_expression'],
    record: ['field_initializer_list'],
    pair: ['field_initializer'],
    call: nodes.calls,
    arguments: ['arguments', 'token_tree'],
    access: ['field_expression', 'index_expression', 'scoped_identifier'],
    binding: nodes.bindings,
    function: ['function_item', 'closure_expression'],
    scope: ['mod_item', 'impl_item', 'trait_item'],
    block: ['block', 'declaration_list'],
    wrapper: ['parenthesized_expression', 'expression_statement', 'reference_expression', 'try_expression'],
    await: ['await_expression'],
    condition: ['if_expression', 'match_expression'],
    loop: nodes.loops,
    exit: ['return_expression', 'break_expression', 'continue_expression'],
    marker: ['attribute_item'],
  },
  patterns: [
    ...ITEMS.map((item) => `${item}_item.name`),
    'macro_definition.name',
    'let_declaration.pattern',
    'let_condition.pattern',
    'for_expression.pattern',
    'parameter.pattern',
    'closure_parameters',
  ],
  refine,
};

function refine(term: Term): Kind | undefined {
  // A macro's arguments are bare tokens, where only the mark before a name tells a field from a binding.
  if (term.kind === 'name' && term.parent?.type === 'token_tree') {
    return ['.', '::'].includes(term.parent.parts.at(-1)?.text ?? '') ? 'word' : undefined;
  }
  if (term.type === 'token_tree') term.children = itemsOf(term);
  // It is never run unless something awaits it.
  if (term.type === 'async_block') return 'function';
  return term.type === 'binary_expression' ? logicalKind(term) : undefined;
}

/** What stands between the commas of a token tree. */
function itemsOf({ parts }: Term): Term[] {
  const items: Term[][] = [[]];
  for (const part of parts.slice(1, -1)) {
    if (part.text === ',') items.push([]);
    else if (part.kind !== 'comment') items.at(-1)?.push(part);
  }
  return items.flatMap((item) => groupOf(item) ?? []);
}
