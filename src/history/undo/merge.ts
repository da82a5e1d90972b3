// A three-way merge of syntax trees. It takes from today's code what a fix did, and leaves what later edits did.
import type { Patch } from '../../languages/mutations/rules.ts';
import { applyWraps } from '../../languages/mutations/wraps.ts';
import { align, isDeclaration, search } from './align.ts';
import { type Shape, descendantsOf } from './shape.ts';

const LINES =
  /^(program|module|source_file|block|statement_block|class_body|switch_body|switch_case|declaration_list|match_block|(if|try)_statement|decorated_definition)$/;
const COMMAS =
  /^(arguments|argument_list|array|list|set|object|dictionary|(formal_)?parameters|named_imports|import_from_statement)$/;

/** `adds` names the declaration that it removes. It is left in place while other code uses it. */
export type Undo = Patch & { adds?: Shape };

export interface MergeScope {
  /** Today's declaration that holds the code, and its file. */
  unit: Shape;
  file: Shape;
  renames: Map<string, string>;
  /** Later code may use what the fix imported. */
  keepsAdditions: boolean;
}

/** Undefined when later edits conflict with it. `fixed` and `broken` are the fix's two sides. */
export function undo(fixed: Shape, broken: Shape, given: Shape | undefined, scope: MergeScope): Undo[] | undefined {
  if (fixed.key === broken.key) return [];
  const today = (given?.key !== fixed.key && search(fixed, scope.unit, true)) || given || locate(fixed, scope);
  const isSame = today?.key === fixed.key;
  const inParts =
    fixed.type === broken.type && fixed.children.length > 0 ? undoParts(fixed, broken, today, scope) : undefined;
  if (inParts) return inParts;
  if (today && isSame) return [replaced(today, textOf(broken, today, scope.renames))];
  const moved = search(fixed, scope.file, true);
  if (moved) return [replaced(moved, textOf(broken, moved, scope.renames))];
  return today && unwrapped(fixed, broken, today);
}

function locate(fixed: Shape, { unit, file }: MergeScope): Shape | undefined {
  return search(fixed, unit) ?? search(fixed, file, true);
}

/** The fix put something around code that was there, and that may have changed since. */
function unwrapped(fixed: Shape, broken: Shape, today: Shape): Undo[] | undefined {
  const kept = fixed.children.find((child) => [...descendantsOf(child)].some(({ key }) => key === broken.key));
  const now = kept && today.type === fixed.type ? align(fixed.children, today.children).get(kept) : undefined;
  if (!kept || !now) return undefined;
  const [inner] = kept.key === broken.key ? [replaced(now, textOf(now, now))] : (unwrapped(kept, broken, now) ?? []);
  return inner && [replaced(today, reindented(inner.replacement, indentOf(now), indentOf(today)))];
}

function undoParts(fixed: Shape, broken: Shape, today: Shape | undefined, scope: MergeScope): Undo[] | undefined {
  const before = align(fixed.children, broken.children, scope.keepsAdditions && COMMAS.test(fixed.type));
  const own = today?.type === fixed.type ? today : undefined;
  const now = align(fixed.children, own?.children ?? []);
  const paired = new Set(before.values());
  const added = scope.keepsAdditions ? [] : fixed.children.filter((child) => !before.has(child));
  const removed = broken.children.filter((child) => !paired.has(child));
  const isList = LINES.test(fixed.type) || COMMAS.test(fixed.type);
  if ([...added, ...removed].some(({ node }) => !isList || !node.isNamed)) return undefined;
  const edits = [...before].map(([child, old]) => undo(child, old, now.get(child), scope));
  if (edits.includes(undefined)) return undefined;
  const inner = (edits as Undo[][]).flat();
  if (added.length + removed.length === 0) return inner;
  const goners = added.map((child) => now.get(child) ?? locate(child, scope));
  if (goners.includes(undefined)) return undefined;
  // Each goes after today's counterpart of what stood before it.
  const returning = removed.map((child) => {
    const earlier = new Set(broken.children.slice(0, broken.children.indexOf(child)));
    const anchor = fixed.children.findLast(
      (each) => earlier.has(before.get(each) as Shape) && now.has(each) && each.node.isNamed,
    );
    return { child, after: anchor && now.get(anchor) };
  });
  const list = { own, inner, goners: goners as Shape[], returning, renames: scope.renames };
  return COMMAS.test(fixed.type) ? withCommas(list) : withLines(list);
}

interface ListEdit {
  own: Shape | undefined;
  inner: Undo[];
  goners: Shape[];
  returning: { child: Shape; after: Shape | undefined }[];
  renames: Map<string, string>;
}

function withLines({ own, inner, goners, returning, renames }: ListEdit): Undo[] | undefined {
  const first = own?.children.find(({ node }) => node.isNamed);
  if ((returning.length > 0 && !first) || goners.some(({ parent }) => !LINES.test(parent?.type ?? '')))
    return undefined;
  const edits = [
    ...returning.map(({ child, after }) => {
      const isClause = child.type.endsWith('_clause');
      const beside = isClause && own ? own : (after ?? (first as Shape));
      const [text, lineBreak] = [textOf(child, beside, renames), `\n${indentOf(beside)}`];
      const at = after?.end ?? beside.start;
      return { start: at, end: at, replacement: after ? lineBreak + text : text + lineBreak };
    }),
    ...inner,
    ...goners.map((shape) => ({ ...replaced(shape, ''), ...(isDeclaration(shape) && { adds: shape }) })),
  ];
  return own?.lacksBraces ? [replaced(own, `{ ${applied(own, edits)} }`)] : edits;
}

function withCommas({ own, inner, goners, returning, renames }: ListEdit): Undo[] | undefined {
  const items =
    own?.children.filter(({ node }) => node.isNamed).slice(own.type === 'import_from_statement' ? 1 : 0) ?? [];
  const [first, last] = [items[0], items.at(-1)];
  if (!first || !last || goners.some((each) => !items.includes(each))) return undefined;
  const isInside = ({ start, end }: Patch): boolean => first.start <= start && end <= last.end;
  const behind = (anchor: Shape | undefined): string[] =>
    returning
      .filter(({ after }) => (after && items.includes(after) ? after : undefined) === anchor)
      .map(({ child }) => textOf(child, first, renames));
  const texts = [
    ...behind(undefined),
    ...items.flatMap((item) => [...(goners.includes(item) ? [] : [applied(item, inner)]), ...behind(item)]),
  ];
  // A comma after the last item would be left alone in an empty list.
  const comma = texts.length === 0 ? (/^\s*,/.exec(last.node.tree.text.slice(last.end))?.[0].length ?? 0) : 0;
  return [
    ...inner.filter((edit) => !isInside(edit)),
    { start: first.start, end: last.end + comma, replacement: texts.join(', ') },
  ];
}

function replaced({ start, end }: Shape, replacement: string): Patch {
  return { start, end, replacement };
}

/** Its text, with those of the edits that lie in it. */
export function applied({ node, start, end }: Pick<Shape, 'node' | 'start' | 'end'>, edits: Patch[]): string {
  const wraps = edits
    .filter((edit) => start <= edit.start && edit.end <= end)
    .map((edit) => ({
      start: edit.start - start,
      end: edit.end - start,
      before: '',
      after: '',
      text: edit.replacement,
    }));
  return applyWraps(node.tree.text.slice(start, end), wraps);
}

/** As it would stand in the place of `there`. */
export function textOf(shape: Shape, there: Shape, renames?: Map<string, string>): string {
  const renamed = [...descendantsOf(shape)].flatMap(({ node }) => {
    const name = node.type.endsWith('identifier') ? renames?.get(node.text) : undefined;
    return name === undefined ? [] : { start: node.startIndex, end: node.endIndex, replacement: name };
  });
  return reindented(applied(shape, renamed), indentOf(shape), indentOf(there));
}

function indentOf({ node: { tree }, start }: Shape): string {
  return /^[ \t]*/.exec(tree.text.slice(tree.text.lastIndexOf('\n', start - 1) + 1, start))?.[0] ?? '';
}

function reindented(text: string, from: string, to: string): string {
  return from === to ? text : text.replaceAll(`\n${from}`, `\n${to}`);
}
