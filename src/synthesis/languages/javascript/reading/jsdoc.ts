import type { SyntaxNode } from '../../../../languages/parse.ts';
import { lineageOf } from '../../../../languages/traits/rules.ts';

/** A `@param` or `@property`, with its type as TypeScript would write it. */
export interface Tag {
  name: string;
  type: string;
  optional: boolean;
  rest: boolean;
}

const CARRIES_DOCS =
  /^(variable_declarator|\w+_declaration|export_statement|assignment_expression|expression_statement|pair|\w*field_definition)$/;

/** The comment above a function, or above the statement that holds it. */
export function docsOf(declaration: SyntaxNode): SyntaxNode | undefined {
  for (const node of lineageOf(declaration)) {
    if (node !== declaration && !CARRIES_DOCS.test(node.type)) break;
    const before = node.previousNamedSibling;
    if (before?.type === 'comment' && before.text.startsWith('/*')) return before;
  }
  return undefined;
}

/** Fields such as `options.limit` are folded into the type of what holds them. */
export function tagsIn(comment: string, tag: string): Tag[] {
  const pattern = new RegExp(
    `@(?:${tag})\\s+\\{((?:[^{}]|\\{(?:[^{}]|\\{[^{}]*\\})*\\})*)\\}\\s*(\\[?)([\\w$.]+(?:\\[\\]\\.[\\w$]+)?)`,
    'g',
  );
  const tags = [...comment.matchAll(pattern)].map(([, type = '', bracket, name = '']) => ({
    name,
    type: asTypeScript(type.trim().replace(/^\.\.\.|=$/g, '')),
    optional: bracket === '[' || /[=?]$/.test(type),
    rest: type.startsWith('...'),
  }));
  const folded = (holder: Tag): Tag => {
    const under = (prefix: string): Tag[] =>
      tags
        .filter(({ name }) => name.startsWith(prefix) && !name.includes('.', prefix.length))
        .map((one) => ({ ...folded(one), name: one.name.slice(prefix.length) }));
    const [fields, itemFields] = [under(`${holder.name}.`), under(`${holder.name}[].`)];
    if (itemFields.length > 0) return { ...holder, type: `${recordType(itemFields)}[]` };
    return fields.length > 0 ? { ...holder, type: recordType(fields) } : holder;
  };
  return tags.filter(({ name }) => !name.includes('.')).map(folded);
}

const recordType = (fields: Tag[]): string =>
  `{ ${fields.map(({ name, optional, type }) => `${name}${optional ? '?' : ''}: ${type}`).join('; ')} }`;

export function typedefIn(root: SyntaxNode | undefined, name: string): string | undefined {
  for (const [comment] of root?.tree.text.includes('@typedef')
    ? root.tree.text.matchAll(/@typedef[^]*?(?=\*\/|@typedef)/g)
    : []) {
    const [own] = tagsIn(comment, 'typedef');
    const fields = tagsIn(comment, 'property|prop');
    if (own?.name === name) return fields.length > 0 ? recordType(fields) : own.type;
  }
  return undefined;
}

function asTypeScript(type: string): string {
  return type
    .replace(/\n\s*\*/g, ' ')
    .replace(/\.</g, '<')
    .replace(/\bfunction\b(\s*\([^)]*\)(\s*:\s*\w+)?)?/g, 'Function')
    .replace(/\*|\bmixed\b|^\?$/gi, 'any')
    .replace(/\b(Number|String|Boolean)\b/g, (word) => word.toLowerCase())
    .replace(/\b(int|integer|float)\b/gi, 'number')
    .replace(/\bbool\b/g, 'boolean')
    .replace(/\barray\b/g, 'Array')
    .replace(/\bObject</g, 'Record<')
    .replace(/^\?(.+)/, '$1 | null')
    .replace(/!|\?$/g, '');
}
