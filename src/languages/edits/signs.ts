import { type Term, findTerms, pathOf, wordOf } from './term.ts';

/** A skip, focus or mock, as the file spells it. */
export interface MarkerUse {
  spelling: string;
  term: Term;
}

/** The calls, properties, options and markers under `root` that match one of a language's patterns. */
export function findSigns(root: Term, pattern: RegExp | undefined, enter?: (term: Term) => boolean): MarkerUse[] {
  if (!pattern) return [];
  return findTerms(root, (term) => pattern.test(spellingOf(term)), enter).map((term) => ({
    spelling: spellingOf(term),
    term,
  }));
}

function spellingOf(term: Term): string {
  const { kind, parent, children } = term;
  if (kind === 'marker' || term.type.endsWith('attribute_item')) return markerSpelling(term);
  if (kind === 'pair') return isOption(term) && children[0] ? `${wordOf(children[0])}:` : '';
  if (kind === 'access') return parent?.kind === 'marker' || !isInvoked(term) ? '' : pathOf(term);
  if (kind === 'word') return parent?.kind === 'other' ? `.${term.text}` : '';
  return kind === 'name' && isInvoked(term) ? term.text : '';
}

/** `@skip` is the path `skip`; an attribute that holds no path is its own text. */
function markerSpelling({ text, children: [inner] }: Term): string {
  return inner && inner.kind !== 'call' && pathOf(inner) !== '' && text.startsWith('@') && /^@[a-z]/.test(text)
    ? pathOf(inner)
    : text.replace(/\s+/g, '');
}

/** Called, or leading to a call, or chosen to be called: not merely read as an argument. */
function isInvoked(term: Term): boolean {
  const { parent } = term;
  if (!parent) return false;
  if (parent.kind === 'call') return parent.children[0] === term;
  if (parent.kind === 'block') return true;
  if (term.kind === 'name') return false;
  return parent.kind === 'access' ? isInvoked(parent) : parent.kind !== 'pair' || parent.parent?.kind === 'arguments';
}

/** A switched-on key of an object that is handed, beside a function, to a call. */
function isOption(pair: Term): boolean {
  const list = pair.parent?.parent;
  const isOn = pair.children.at(-1)?.text !== 'false';
  return isOn && list?.kind === 'arguments' && list.children.some(({ kind }) => kind === 'function');
}
