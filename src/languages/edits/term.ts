// A syntax tree in words that all languages share, so that what compares two versions of a file is written once.

export type Kind =
  | 'comment'
  /** An annotation, which changes nothing at run time. */
  | 'type'
  /** A keyword, operator or punctuation mark. */
  | 'token'
  /** An identifier that declares a binding or refers to one. */
  | 'name'
  /** Any other identifier: a property, a key, the keyword of an argument. */
  | 'word'
  | 'literal'
  /** Code inside a string. */
  | 'hole'
  | 'list'
  | 'record'
  /** A key, then its value. */
  | 'pair'
  /** What is called, then its arguments. */
  | 'call'
  | 'arguments'
  /** An object, then its property or index. */
  | 'access'
  /** A target, then the value that it is given. */
  | 'binding'
  | 'function'
  /** A class or module: it has names of its own. */
  | 'scope'
  | 'block'
  /** Stands for the one expression inside it: parentheses, a cast, a statement. */
  | 'wrapper'
  | 'await'
  | 'condition'
  | 'loop'
  | 'try'
  /** `return`, `break` or `continue`. */
  | 'exit'
  /** A decorator or attribute. */
  | 'marker'
  | 'other';

/** Offsets into a file's text; `end` is exclusive. */
export interface TextRange {
  start: number;
  end: number;
}

export interface Term extends TextRange {
  kind: Kind;
  /** The grammar's own name for the node, and for its place in its parent. */
  type: string;
  field: string | undefined;
  text: string;
  line: number;
  parent: Term | undefined;
  /** Everything directly inside. */
  parts: Term[];
  /** The parts that are no token, comment or type. */
  children: Term[];
  /** For a name: whether it is declared here. */
  declares: boolean;
}

export function holds(outer: TextRange, inner: TextRange): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function fieldOf(term: Term | undefined, field: string): Term | undefined {
  return term?.parts.find((part) => part.field === field);
}

/** The expression itself, without parentheses, casts or `await`. */
export function bare(term: Term): Term {
  const [inner] = term.children;
  return inner && (term.kind === 'wrapper' || term.kind === 'await') ? bare(inner) : term;
}

/** The terms at or below `root` that `wanted` picks, in source order. `enter` can keep the search out of a term. */
export function findTerms(root: Term, wanted: (term: Term) => boolean, enter?: (term: Term) => boolean): Term[] {
  const found: Term[] = [];
  const visit = (term: Term): void => {
    if (wanted(term)) found.push(term);
    if (!enter || enter(term)) term.parts.forEach(visit);
  };
  visit(root);
  return found;
}

export function outermost(root: Term, wanted: (term: Term) => boolean): Term[] {
  return findTerms(root, wanted, (term) => !wanted(term));
}

/** From the parent up to the root. */
export function ancestorsOf(term: Term): Term[] {
  const ancestors: Term[] = [];
  for (let parent = term.parent; parent; parent = parent.parent) ancestors.push(parent);
  return ancestors;
}

export function argumentsOf(call: Term): Term[] {
  return call.children.slice(1).flatMap((part) => (part.kind === 'arguments' ? part.children : [part]));
}

/** A chain of names, properties and calls as dotted words: `it.each(rows).skip` is `it.each.skip`. */
export function pathOf(term: Term): string {
  const inner = bare(term);
  const [head, ...rest] = inner.children;
  if (inner.kind === 'name' || inner.kind === 'word') return inner.text;
  if (head && inner.kind === 'call') return pathOf(head);
  if (head && inner.kind === 'access') return [pathOf(head), ...rest.map((part) => wordOf(part))].join('.');
  return '';
}

/** The end of its path: `skip` for `it.each(rows).skip`. */
export function lastWordOf(term: Term): string {
  return pathOf(term).replace(/.*\./, '');
}

/** What a name, key or plain string spells. */
export function wordOf(term: Term): string {
  const { kind, text } = bare(term);
  if (kind === 'literal') return text.replace(/^\w*(["'`]+)([^]*)\1$/, '$2');
  return kind === 'name' || kind === 'word' ? text : '';
}

/** The names that a pattern, parameter list or declaration declares. */
export function namesDeclaredIn(term: Term | undefined): string[] {
  return term ? findTerms(term, ({ declares }) => declares).map(({ text }) => text) : [];
}

/** A run of bare tokens as one term. */
export function groupOf(parts: Term[]): Term | undefined {
  const [first, last] = [parts[0], parts.at(-1)];
  if (!first?.parent || !last || first === last) return first;
  const { parent, start } = first;
  const text = parent.text.slice(start - parent.start, last.end - parent.start);
  const children = parts.filter(({ kind }) => kind !== 'token');
  return { ...first, kind: 'other', type: 'tokens', end: last.end, text, parts, children };
}

/** Grammars read the sign as an operator, but it is part of the value. */
export function isNegativeNumber({ parts, children }: Term): boolean {
  return parts[0]?.text === '-' && children.length === 1 && children[0]?.kind === 'literal';
}

/** For a binary expression: `a && b` decides whether `b` runs. */
export function logicalKind(term: Term): Kind | undefined {
  return ['&&', '||', '??'].includes(fieldOf(term, 'operator')?.text ?? '') ? 'condition' : undefined;
}

/** Every name in it, declared there or not. */
export function namesWrittenIn(term: Term): string[] {
  return findTerms(term, ({ kind }) => kind === 'name').map(({ text }) => text);
}
