// `?:` would change an expression's type, by promotion and unboxing. So only a condition stands twice by itself, and
// anything else with its statement. An `if` with an `else` keeps what javac knows of reachability and assignment.
import { createHash } from 'node:crypto';
import { conditionOf } from '../mutations/changes.ts';
import type { Alternative, SchemataRules, Site } from '../mutations/schemata.ts';
import { insertion } from '../mutations/wraps.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { declaredName, fieldText, partsOf } from '../syntax/reading.ts';
import { lineageOf } from '../traits/rules.ts';
import { BLOCKS, CLASS_BODIES } from './nodes.ts';
import { switchClass } from './switch.ts';
import { bindsPattern } from './variables.ts';

/** The files of a package share their names. */
const classOf = (path: string): string => `Heal${createHash('sha1').update(path).digest('hex').slice(0, 8)}`;
const isChosen = (path: string, { number }: Alternative): string => `${classOf(path)}.heal(${number})`;

export const schemata: SchemataRules = {
  isAvailable: true,
  siteOf(node, path) {
    // A field's value may be a constant, which the compiler copies to its users.
    if (!BLOCKS.includes(node.closest([...BLOCKS, ...CLASS_BODIES])?.type ?? '')) return undefined;
    const site = lineageOf(node).find((each) => isCondition(each) || isStatement(each));
    if (!site || site.type === 'explicit_constructor_invocation') return undefined;
    return isCondition(site) ? conditionSite(site, path) : statementSite(site, path);
  },
  guard: (_, alternative, path) => ` if (${isChosen(path, alternative)}) {\n${alternative.copy}\n}`,
  runtime: ({ tree: { text } }, board, path) => [insertion(text.length, switchClass(classOf(path), board))],
};

function isCondition(node: SyntaxNode): boolean {
  const holder = node.parent?.type === 'parenthesized_expression' ? node.parent.parent : node.parent;
  return holder !== null && holder.type !== 'switch_expression' && conditionOf(holder) === node && !bindsPattern(node);
}

/** A label stays with its loop, and what follows an arrow may be a value. */
function isStatement({ type, parent }: SyntaxNode): boolean {
  if (!parent || /^(labeled_statement|switch_rule)$/.test(parent.type)) return false;
  return BLOCKS.includes(parent.type) || type.endsWith('_statement');
}

function conditionSite({ startIndex: start, endIndex: end }: SyntaxNode, path: string): Site {
  const option = (each: Alternative): string => `${isChosen(path, each)} ? (${each.copy}\n) : `;
  return { start, end, around: (all) => ({ before: `(${all.map(option).join('')}(`, after: '))' }) };
}

function branches(all: Alternative[], path: string, ending = ''): string {
  return `${all.map((each) => `if (${isChosen(path, each)}) {\n${each.copy}${ending}\n} else `).join('')}{\n`;
}

/** One that declares a name for those after it takes them along, unless its declaration can be split from its value. */
function statementSite(statement: SyntaxNode, path: string): Site | undefined {
  const isDeclaration = statement.type === 'local_variable_declaration';
  const declarator = isDeclaration ? splittable(statement) : undefined;
  if (declarator) {
    const around: Site['around'] = (all) => ({
      before: `${declaredName(declarator)}; ${branches(all, path, ';')}`,
      after: ';\n}',
    });
    return { start: declarator.startIndex, end: declarator.endIndex, around };
  }
  const { parent } = statement;
  const declares = isDeclaration || bindsPattern(statement.childForFieldName('condition'));
  // A name in one case of a switch is in scope in the next.
  if (isDeclaration && parent?.type === 'switch_block_statement_group') return undefined;
  const last = declares && BLOCKS.includes(parent?.type ?? '') ? (partsOf(parent).at(-1) ?? statement) : statement;
  return {
    start: statement.startIndex,
    end: last.endIndex,
    around: (all) => ({ before: `{ ${branches(all, path)}`, after: '\n} }' }),
  };
}

function splittable(declaration: SyntaxNode): SyntaxNode | undefined {
  const [only, second] = declaration.childrenForFieldName('declarator');
  if (!only || second || /^va[rl]$/.test(fieldText(declaration, 'type') ?? '')) return undefined;
  const isArray = only.childForFieldName('dimensions') ?? only.childForFieldName('value')?.type === 'array_initializer';
  return isArray ? undefined : only;
}
