// All of a file's mutants in one text. Each stands beside the smallest expression or statement that holds it.
import type { ParsedFile, SyntaxNode } from '../../../languages/parse.ts';
import { extensionOf } from '../../../languages/paths/segments.ts';
import { lineageOf } from '../../../languages/traits/rules.ts';
import type { Mutant } from '../../../verify/mutants/mutants.ts';
import { PROBES } from './executor/messages.ts';
import { applyWraps, type Wrap } from '../../../languages/mutations/wraps.ts';

const STATEMENT = /^(expression|return|throw|break|continue)_statement$/;
/** In these a conditional expression may stand for any part, with no change to `this` or to what is assigned. */
const HOLDS_VALUES =
  /^(arguments|array|(parenthesized|ternary|jsx)_expression|(return|throw)_statement|template_substitution)$/;
const VALUE_FIELDS = ['value', 'right', 'body', 'increment', 'condition'];

/** A mutant's own copy gets the `guards` that lie inside it. One that would not parse is left out. */
export function schemataOf({ root, text, path, syntax }: ParsedFile, mutants: Mutant[], guards: Wrap[]): Wrap[] {
  return mutants.flatMap((mutant) => {
    const site = [...lineageOf(root.namedDescendantForIndex(mutant.start, mutant.end))].find(isSite);
    if (!site) return [];
    const { startIndex: start, endIndex: end } = site;
    const shifted = <Span extends Pick<Wrap, 'start' | 'end'>>(span: Span): Span => ({
      ...span,
      start: span.start - start,
      end: span.end - start,
    });
    const inside = guards.filter((guard) => guard.start >= start && guard.end <= end && guard.end > start);
    const copy = applyWraps(text.slice(start, end), inside.map(shifted), shifted(mutant));
    const isChosen = `${PROBES}.mutant===${JSON.stringify(mutant.id)}`;
    const [before, after] = isStatement(site)
      ? [`{if(${isChosen}){${copy}\n}else{`, '\n}}']
      : [` (${isChosen}?(${copy}):(`, '))'];
    return syntax.parse(`${before}0${after}`, extensionOf(path)).hasError ? [] : [{ start, end, before, after }];
  });
}

const isStatement = (node: SyntaxNode): boolean =>
  STATEMENT.test(node.type) && (node.parent?.type !== 'for_statement' || node.parent.lastNamedChild === node);

function isSite(node: SyntaxNode): boolean {
  const holder = node.parent;
  if (isStatement(node)) return true;
  if (!holder || /statement|spread|declaration|_body|^comment/.test(node.type) || holder.type.startsWith('enum'))
    return false;
  // The parentheses of an `if` or a `while` belong to the statement.
  if (node.type === 'parenthesized_expression' && holder.type.endsWith('_statement')) return false;
  // An operand is no site: the probe of a comparison takes it apart.
  const isValue =
    holder.type !== 'binary_expression' && VALUE_FIELDS.some((name) => holder.childForFieldName(name) === node);
  return isValue || HOLDS_VALUES.test(holder.type) || (holder.type === 'expression_statement' && !isStatement(holder));
}
