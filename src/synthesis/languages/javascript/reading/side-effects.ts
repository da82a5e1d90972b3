import { moduleLoadedBy } from '../../../../languages/javascript/expressions.ts';
import { GLOBALS, HARMLESS, MODULES } from '../../../../languages/javascript/io.ts';
import type { SyntaxNode } from '../../../../languages/parse.ts';
import type { FoundFunction } from '../../../../languages/syntax/functions.ts';
import { fieldText } from '../../../../languages/syntax/reading.ts';
import type { Span } from '../../../../generators/generator.ts';
import type { Binding, Declaration, Sources } from './sources.ts';

const JSX = ['jsx_element', 'jsx_self_closing_element'];
const MAX_FUNCTIONS = 300;

const reachOf = (specifier: string): string | undefined =>
  MODULES.find(([names]) => names.test(specifier.replace(/^node:|\/.*/g, '')))?.[1];

/** Follows the functions that the target names, in its file and through its imports. */
export function sideEffectOf({ file, lines }: Span, sources: Sources, functions: FoundFunction[]): string | undefined {
  const own = functions.filter(({ node }) => node.line >= lines[0] && node.endLine <= lines[1]);
  if (own.some(({ node }) => node.descendantsOfType(JSX).length > 0)) return 'JSX, which needs a renderer';
  const queue = new Map<SyntaxNode, string>(own.map(({ node }) => [node, file]));
  for (const [node, path] of queue) {
    for (const use of usesIn(node)) {
      const reach = reachAt(use, path, sources);
      if (reach) return reach;
      const next = queue.size < MAX_FUNCTIONS && functionAt(use, path, sources, functions);
      if (next) queue.set(next.node, next.file);
    }
  }
  return undefined;
}

/** Calls, `this`, and the names that a function takes from outside itself. */
function usesIn(fn: SyntaxNode): SyntaxNode[] {
  const locals = new Set(
    fn
      .descendantsOfType(['formal_parameters', 'variable_declarator'])
      .flatMap((part) => (part.childForFieldName('name') ?? part).text.match(/[\w$]+(?=\s*([,:)}=?]|$))/g) ?? []),
  );
  return fn
    .descendantsOfType(['identifier', 'this', 'call_expression'])
    .filter((use) => use.type !== 'identifier' || (!locals.has(use.text) && !use.closest('type_annotation')));
}

function reachAt(use: SyntaxNode, file: string, sources: Sources): string | undefined {
  if (use.type !== 'identifier') return reachOf(moduleLoadedBy(use) ?? '');
  const member = memberOf(use);
  const binding = sources.bindingsIn(file).find(({ local }) => local === use.text);
  if (binding) return reachThrough(binding, member || binding.imported);
  const reach = GLOBALS.get(use.text) ?? GLOBALS.get(`${use.text}.${member}`);
  return reach && !sources.declarationOf(file, use.text) ? reach : undefined;
}

/** A class may have one method that does I/O and many that do not, so only functions are followed. */
function functionAt(
  use: SyntaxNode,
  file: string,
  sources: Sources,
  functions: FoundFunction[],
): Declaration | undefined {
  if (use.type === 'this' && file === sources.target.path) {
    const method = functions.find(({ symbol }) => symbol.endsWith(`.${memberOf(use)}`));
    return method && { file, node: method.node };
  }
  const declared = use.type === 'identifier' && isCalled(use) ? sources.declarationOf(file, use.text) : undefined;
  return declared?.node.type.includes('class') ? undefined : declared;
}

/** `name` is what the code takes from the module. */
function reachThrough({ specifier }: Binding, name: string): string | undefined {
  const isHook = /^[^.].*react|^react/.test(specifier) && /^use[A-Z]/.test(name);
  if (isHook) return 'a hook, which works only in a rendered component';
  return HARMLESS.test(name) ? undefined : reachOf(specifier);
}

const memberOf = ({ parent }: SyntaxNode): string =>
  parent?.type === 'member_expression' ? (fieldText(parent, 'property') ?? '') : '';

const isCalled = ({ parent }: SyntaxNode): boolean =>
  parent?.type === 'call_expression' || parent?.type === 'arguments';
