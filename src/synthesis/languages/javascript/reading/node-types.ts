import type { SyntaxNode } from '../../../../languages/parse.ts';
import { partsOf } from '../../../../languages/syntax/reading.ts';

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

/** The name after a class's `extends`. */
export const baseNameOf = (type: SyntaxNode): string | undefined =>
  /^extends\s+([\w$]+)/.exec(partsOf(type).find((part) => part.type === 'class_heritage')?.text ?? '')?.[1];
