import { packagePath } from '../../system/paths.ts';
import {
  AT_LOAD,
  type Alternative,
  PER_SITE,
  type SchemataRules,
  type Site,
  TURNS_PER_LOOK,
} from '../mutations/schemata.ts';
import { insertion } from '../mutations/wraps.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { isDocstring, partsOf } from '../syntax/reading.ts';

const LITERAL = /^(integer|float|true|false|string)$/;
const OPERATION = /^(\w+_operator|concatenated_string)$/;
const VALUE =
  /^(call|await|attribute|subscript|identifier|lambda|list|tuple|set|dictionary|expression_list|none|\w+_comprehension|(conditional|parenthesized|generator|named)_expression)$/;
const SIMPLE_STATEMENT = /^(expression|return|raise|assert|delete|break|continue)_statement$/;

/** The comparison is all that a mutant costs while another is chosen. */
const isChosen = (number: number): string => `_heal_mutant == ${number} and _heal_turn()`;

export const schemata: SchemataRules = {
  isAvailable: true,
  siteOf(node) {
    if (node.closest(['case_pattern', 'type'])) return undefined;
    // Inside a string, a copy could bring quotes or a line break that are not allowed there.
    let start = node;
    for (let around; (around = start.closest('string'));) start = around;
    for (let at: SyntaxNode | null = start; at && at.type !== 'block'; at = at.parent) {
      if (SIMPLE_STATEMENT.test(at.type)) return statementSite(at);
      if (isValue(at, start)) return valueSite(at);
    }
    return undefined;
  },
  guard(body, { number, copy }) {
    return copy.includes('\n') && body.type === 'block' ? `if ${isChosen(number)}: ${copy}` : undefined;
  },
  runtime(root, board, path) {
    const first = partsOf(root).find((each) => !isDocstring(each) && each.type !== 'future_import_statement');
    const terms = JSON.stringify({ ...board, atLoad: AT_LOAD, perSite: PER_SITE, turnsPerLook: TURNS_PER_LOOK });
    const source = `__import__("pathlib").Path(${JSON.stringify(packagePath('dist/heal_switch.py'))}).read_bytes()`;
    const load = `hasattr(__import__("builtins"), "_heal_turn") or exec(${source}, {"TERMS": ${terms}}); _heal_loaded(${JSON.stringify(path)})\n`;
    const conditions = root
      .descendantsOfType('while_statement')
      .flatMap((loop) => loop.childForFieldName('condition') ?? []);
    const turns = conditions.map(({ startIndex: start, endIndex: end }) => ({
      start,
      end,
      before: ' _heal_loop() and (',
      after: ')',
    }));
    return [insertion(first?.startIndex ?? 0, load), ...turns];
  },
  announcesLoad: true,
};

/** An operand is no site, as another operator may bind its neighbours in another way. A literal has no operator. */
function isValue(node: SyntaxNode, changed: SyntaxNode): boolean {
  const holder = node.parent?.type ?? '';
  // The change may be to the statement, which has the same range.
  if (holder === 'expression_statement') return false;
  if (node === changed && LITERAL.test(node.type)) return holder !== 'concatenated_string';
  if (OPERATION.test(holder) || !(VALUE.test(node.type) || OPERATION.test(node.type) || LITERAL.test(node.type)))
    return false;
  // A callee, or the generator whose brackets are those of its call.
  return holder !== 'attribute' && holder !== 'call';
}

function valueSite({ startIndex: start, endIndex: end }: SyntaxNode): Site {
  const option = ({ number, copy }: Alternative): string => `(${copy}) if ${isChosen(number)} else `;
  return { start, end, around: (all) => ({ before: `(${all.map(option).join('')}(`, after: '))' }) };
}

/** Only a statement that has its lines to itself. */
function statementSite({
  startIndex: start,
  endIndex: end,
  startPosition,
  tree: { text },
}: SyntaxNode): Site | undefined {
  const indent = text.slice(start - startPosition.column, start);
  if (indent.trim() !== '' || /^[ \t]*;/.test(text.slice(end, end + 80))) return undefined;
  const option = ({ number, copy }: Alternative): string => `if ${isChosen(number)}: ${copy}\n${indent}el`;
  return { start, end, around: (all) => ({ before: `${all.map(option).join('')}se: `, after: '' }) };
}
