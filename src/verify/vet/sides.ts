// Which names hold what a test expects, and which hold what it looks at.
import type { Assertion } from '../../languages/edits/checks.ts';
import { CHECKER_NAME } from '../../languages/edits/idioms.ts';
import { type Term, argumentsOf, bare, findTerms, pathOf } from '../../languages/edits/term.ts';
import { memoizeWeakly } from '../../system/collections.ts';
import type { Unit } from './units.ts';
import { valueIn } from './values.ts';

export const NAMED_AS_EXPECTED = /expect|want|golden/i;

/** The assertions that a unit's names can reach: those of a test are its own, and the others are everybody's. */
export function checksReached(unit: Unit): Assertion[] {
  return [unit, ...unit.inner].flatMap(({ checks }) => checks);
}

/** The names and properties on the expected side, and the names that those are plainly made of. */
export const expectedNames = memoizeWeakly((unit: Unit): Set<string> => {
  const names = new Set<string>();
  const add = (term: Term, owner: Unit): void => {
    for (const name of findTerms(
      term,
      ({ kind }) => kind === 'name',
      ({ kind }) => kind !== 'function',
    )) {
      if (names.has(name.text)) continue;
      names.add(name.text);
      const value = valueIn(owner, name);
      if (!callsAnything(value)) add(value, owner);
    }
    for (const { children } of findTerms(term, ({ kind }) => kind === 'access')) names.add(`.${children[1]?.text}`);
  };
  for (const owner of [unit, ...unit.inner])
    for (const term of owner.checks.flatMap(({ expected }) => expected)) add(term, owner);
  return names;
});

/** What the assertions are called, such as `expect` or `assertEqual`. */
export function checkerNames(unit: Unit): Set<string> {
  const words = checksReached(unit).flatMap(({ term, matcher }) => [pathOf(term).split('.')[0] ?? '', matcher]);
  return new Set(words.filter((word) => CHECKER_NAME.test(word)));
}

/** Then it may be what the helper expects. */
export function isGivenToHelper(unit: Unit, name: string): boolean {
  const given = [unit, ...unit.inner].flatMap(({ helperCalls }) => helperCalls).flatMap(argumentsOf);
  return given.some((term) => bare(term).text === name);
}

/** The subjects that are a name or a property of one, without layout. */
export function inspectedPaths(unit: Unit): string[] {
  const subjects = checksReached(unit).flatMap(({ subject }) => subject.map(bare));
  return subjects.filter((term) => !callsAnything(term)).map(plainPath);
}

export function plainPath(term: Term): string {
  return bare(term)
    .text.replace(/[\s?!&*]/g, '')
    .replace(/\[["'](\w+)["']\]/g, '.$1');
}

/** Whether `path` is `target`, or a property of it. */
export function startsAt(path: string, target: string): boolean {
  return path.startsWith(target) && /^($|[.[])/.test(path.slice(target.length));
}

function callsAnything(term: Term): boolean {
  return findTerms(term, ({ kind }) => kind === 'call' || kind === 'arguments' || kind === 'function').length > 0;
}
