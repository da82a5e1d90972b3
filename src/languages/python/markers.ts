import { isUnderCondition, onlySometimes, type SkipMarker } from '../syntax/declarations.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { fieldText, partsOf } from '../syntax/reading.ts';
import { fullNameOf, type PythonScope } from './scopes.ts';

export const BRANCHING = ['if_statement', 'except_clause', 'conditional_expression', 'boolean_operator', 'case_clause'];

const ALWAYS = /^(pytest\.mark\.|unittest\w*\.(case\.)?)?skip$/;
const IF = /^(pytest\.mark\.skipif|(unittest\w*\.(case\.)?)?skipIf)$/;
const UNLESS = /^(unittest\w*\.(case\.)?)?skipUnless$/;
/** Django's `skipUnlessDBFeature`, and a project's own `skip_on_windows`. */
const NAMED_AS_CONDITION = /^(?!pytest\.mark\.)(.*\.)?skip_?(if|unless|on_|when|without)[^.]*$/i;
const MAX_DEPTH = 20;

/** Names may refer to one another, even in a circle, so each expression is read once. */
const known = new WeakMap<SyntaxNode, SkipMarker[]>();

/** The skips in a decorator, a `pytestmark` or a row's `marks`. */
export function markersIn(node: SyntaxNode, module: PythonScope, depth = 0): SkipMarker[] {
  if (!known.has(node) && depth <= MAX_DEPTH) known.set(node, []).set(node, readMarkers(node, module, depth));
  return known.get(node) ?? [];
}

function readMarkers(node: SyntaxNode, module: PythonScope, depth: number): SkipMarker[] {
  const within = (inner: SyntaxNode): SkipMarker[] => markersIn(inner, module, depth + 1);
  if (/^(list|tuple|expression_list|parenthesized_expression|binary_operator)$/.test(node.type)) {
    return partsOf(node).flatMap(within);
  }
  if (node.type === 'conditional_expression') return partsOf(node).flatMap(within).map(onlySometimes);
  const name = fullNameOf(node, module);
  const values = module.values.get(name)?.slice(-2);
  if (values) return standingAt(node, values.flatMap(within), values.length > 1);
  const maker = module.functions.get(name)?.definition;
  if (maker) return standingAt(node, returnedBy(maker).flatMap(within), true);
  const args = node.type === 'call' ? partsOf(node.childForFieldName('arguments')) : [];
  if (name === 'pytest.mark.parametrize') return skipsOfEveryRow(args[1], module, within);
  if (ALWAYS.test(name)) return [{ node, conditional: false }];
  const condition = args[0]?.text.replace(/^condition\s*=\s*/, '');
  if (IF.test(name)) return condition === 'False' ? [] : [{ node, conditional: condition !== 'True' }];
  if (UNLESS.test(name)) return condition === 'True' ? [] : [{ node, conditional: condition !== 'False' }];
  return NAMED_AS_CONDITION.test(name) ? [{ node, conditional: true }] : [];
}

/** One marker, at the place where a name stands for those that were defined elsewhere. */
function standingAt(node: SyntaxNode, markers: SkipMarker[], isOneOfSeveral: boolean): SkipMarker[] {
  const conditional = isOneOfSeveral || markers.every((marker) => marker.conditional);
  return markers.length > 0 ? [{ node, conditional }] : [];
}

function returnedBy(definition: SyntaxNode): SyntaxNode[] {
  const returns = /skip/i.test(definition.text) ? definition.descendantsOfType('return_statement') : [];
  return returns.slice(0, 3).flatMap((statement) => statement.firstNamedChild ?? []);
}

/** A test still runs while one of its rows does. */
function skipsOfEveryRow(
  table: SyntaxNode | undefined,
  module: PythonScope,
  within: (node: SyntaxNode) => SkipMarker[],
): SkipMarker[] {
  if (table?.type !== 'list' && table?.type !== 'tuple') return [];
  const rows = partsOf(table).map((row) => {
    const args = fullNameOf(row, module) === 'pytest.param' ? partsOf(row.childForFieldName('arguments')) : [];
    const marks = args.find((argument) => fieldText(argument, 'name') === 'marks')?.childForFieldName('value');
    return marks ? within(marks) : [];
  });
  if (rows.length === 0) return [{ node: table, conditional: false }];
  return rows.every((row) => row.length > 0) ? rows.flat() : [];
}

/** The skip that a call or a `raise` makes when `boundary` runs. */
export function skipMadeBy(node: SyntaxNode, boundary: SyntaxNode, module: PythonScope): SkipMarker | undefined {
  const isRaise = node.type === 'raise_statement';
  const name = fullNameOf((isRaise ? node.firstNamedChild : null) ?? node, module);
  const skips = isRaise
    ? /(^|\.)SkipTest$|^pytest\.skip\.Exception$/
    : /^pytest\.(importor)?skip$|^(self|cls)\.skipTest$/;
  if (!skips.test(name) || isInSubtest(node, boundary)) return undefined;
  return { node, conditional: name.endsWith('importorskip') || isUnderCondition(node, boundary, BRANCHING) };
}

function isInSubtest(node: SyntaxNode, boundary: SyntaxNode): boolean {
  const block = node.closest('with_statement');
  return block !== null && boundary.contains(block) && /^with\s+(self\.subTest|subtests\.test)\(/.test(block.text);
}
