import { SyntaxLimitError } from '../limits.ts';
import type { ParsedFile, SyntaxNode } from '../parse.ts';
import type { TermKinds } from './rules.ts';
import { isNegativeNumber, type Kind, type Term } from './term.ts';

/** Terms are walked by recursion, so deeper code is refused. */
const DEPTH_LIMIT = 600;

const SILENT = new Set<Kind>(['comment', 'type', 'token']);
/** Inside a pattern these fields hold expressions again. */
const EXPRESSION_FIELDS = new Set(['value', 'right', 'type', 'key']);

export function readTerms({ path, root }: ParsedFile, vocabulary: TermKinds): Term {
  const kinds = new Map(
    Object.entries(vocabulary.kinds).flatMap(([kind, keys]) => keys.map((key) => [key, kind as Kind] as const)),
  );
  const patterns = new Set(vocabulary.patterns);

  const read = (node: SyntaxNode, term: Term, inPattern: boolean, depth: number): Term => {
    if (depth > DEPTH_LIMIT) throw new SyntaxLimitError(`its syntax nests more than ${DEPTH_LIMIT} deep`, path);
    if (term.kind === 'token' || term.kind === 'comment') return term;
    const place = `${term.parent?.type}.${term.field}`;
    term.kind = kinds.get(place) ?? kinds.get(term.type) ?? term.kind;
    const declaring =
      patterns.has(place) || patterns.has(term.type) || (inPattern && !EXPRESSION_FIELDS.has(term.field ?? ''));
    term.declares = declaring && term.kind === 'name';
    for (const [at, child] of node.children.entries()) {
      const part = termOf(child, term, node.fieldNameForChild(at));
      term.parts.push(read(child, part, declaring && term.kind !== 'access', depth + 1));
    }
    term.children = term.parts.filter(({ kind }) => !SILENT.has(kind));
    term.kind = isNegativeNumber(term) ? 'literal' : (vocabulary.refine?.(term) ?? term.kind);
    return term;
  };

  return Object.assign(read(root, termOf(root), false, 0), { kind: 'block' });
}

function termOf(node: SyntaxNode, parent?: Term, field?: string): Term {
  const { type, startIndex: start, endIndex: end, text, line } = node;
  const kind = type.endsWith('comment') ? 'comment' : node.isNamed ? 'other' : 'token';
  return { kind, type, field, start, end, text, line, parent, parts: [], children: [], declares: false };
}
