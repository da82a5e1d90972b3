// The parts of a draft as syntax, each with the way to put other text in a node's place.
import type { SyntaxNode } from '../../languages/parse.ts';
import { extensionOf } from '../../languages/paths/segments.ts';
import { lastNameIn } from '../../languages/syntax/reading.ts';
import type { Value } from '../model/values.ts';
import { literalIn, textIn } from '../reading/literals.ts';
import { argumentsIn, type Notation, takenApart } from '../reading/notation.ts';
import type { Draft } from './draft.ts';
import type { Amplifier } from './language.ts';

export interface Piece {
  root: SyntaxNode;
  isAct: boolean;
  /** The draft with `text` between two offsets of this piece. */
  spliced(start: number, end: number, text: string): Draft;
}

export function piecesOf(draft: Draft, language: Pick<Amplifier, 'completionOf'>): Piece[] {
  const { seed, heading, setUp, act } = draft;
  const piece = (old: string, put: (text: string) => Partial<Draft>, isAct = false): Piece => ({
    root: seed.file.syntax.parse(old + language.completionOf(old), extensionOf(seed.file.path)),
    isAct,
    spliced: (start, end, text) => ({ ...draft, ...put(old.slice(0, start) + text + old.slice(end)) }),
  });
  return [
    ...heading.decorators.map((old, at) =>
      piece(old, (text) => ({ heading: { ...heading, decorators: heading.decorators.with(at, text) } })),
    ),
    ...setUp.map((step, at) => piece(step.text, (text) => ({ setUp: setUp.with(at, { ...step, text }) }))),
    piece(act.expression, (expression) => ({ act: { ...act, expression } }), true),
  ];
}

export const replaced = (piece: Piece, { startIndex, endIndex }: SyntaxNode, text: string): Draft =>
  piece.spliced(startIndex, endIndex, text);

/** With one more item at the end of a list, a record or a call's arguments. */
export function appended(piece: Piece, list: SyntaxNode, item: string): Draft {
  const last = list.namedChildren.findLast(({ type }) => type !== 'comment');
  if (!last) return piece.spliced(list.startIndex + 1, list.endIndex - 1, list.type === 'object' ? ` ${item} ` : item);
  const gap =
    last.line > list.line && last.previousSibling?.endLine !== last.line
      ? `\n${' '.repeat(last.startPosition.column)}`
      : ' ';
  return piece.spliced(last.endIndex, last.endIndex, `,${gap}${item}`);
}

/** Without one item of a list, and without its comma. */
export function removed(piece: Piece, item: SyntaxNode): Draft {
  const [before, after] = [item.previousNamedSibling, item.nextNamedSibling];
  if (after) return piece.spliced(item.startIndex, after.startIndex, '');
  const list = item.parent as SyntaxNode;
  return before
    ? piece.spliced(before.endIndex, item.endIndex, '')
    : piece.spliced(list.startIndex + 1, list.endIndex - 1, '');
}

/** The argument that says what a stub stands in for. */
const NAMES_A_STUB = /^((method|spyOn|stub|spy|object|setattr) 1|(patch|setattr|mock|require|import) 0)$/;

export interface Literal {
  node: SyntaxNode;
  value: Value;
  /** The field, keyword or variable that holds it, if any. */
  key: string | undefined;
  /** Its key, or else the function that it is passed to and its place there. */
  place: string;
}

/** The numbers, texts and flags that are values, and not keys. */
export function literalsIn(root: SyntaxNode, notation: Notation): Literal[] {
  const found: Literal[] = [];
  const visit = (node: SyntaxNode): void => {
    const { role, first } = takenApart(notation, node.parent);
    const value = takenApart(notation, node).role === 'wrapper' ? undefined : literalIn(notation, node);
    if (!value || !/^(number|string|boolean|null)$/.test(value.kind)) return node.namedChildren.forEach(visit);
    if (first === node && (role === 'pair' || role === 'member')) return;
    // A stub that compares what it is asked with another text would only be a broken stub.
    if (role === 'operation' && /^([!=]==?|in|is)$/.test(node.parent?.children[1]?.type ?? '')) return;
    const key = keyOf(node.parent, notation);
    const place = key ?? placeInCall(node, notation);
    if (!NAMES_A_STUB.test(place)) found.push({ node, value, key, place });
  };
  visit(root);
  return found;
}

/** The name that a field, a keyword argument or an assignment gives a value to. */
export function keyOf(holder: SyntaxNode | null, notation: Notation): string | undefined {
  const { role, first } = takenApart(notation, holder);
  if (role !== 'pair' && role !== 'keyword' && role !== 'assignment') return notation.attributeOf?.(holder);
  return textIn(notation, first) ?? /[\w$-]+(?=['"]?\]?$)/.exec(first?.text ?? '')?.[0];
}

function placeInCall(node: SyntaxNode, notation: Notation): string {
  const call = node.parent?.parent;
  const { role, first } = takenApart(notation, call);
  return role === 'call' && call ? `${lastNameIn(first)} ${argumentsIn(notation, call).indexOf(node)}` : '';
}
