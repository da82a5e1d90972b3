// A module's path is no value, but what a name stands for is.
import type { ImportedName } from '../../languages/edits/rules.ts';
import { pairUp } from './difference.ts';
import { type TestEdit, type Concern, held, rejected } from './edit.ts';
import { checkerNames, expectedNames } from './sides.ts';
import type { Unit } from './units.ts';

export function importConcerns(edit: TestEdit): Concern[] {
  if (edit.was.test) return [];
  const [old, now] = [importsOf(edit.was), importsOf(edit.now)];
  const { pairs, gone } = pairUp(
    old,
    now,
    ({ local, name }) => `${local} ${name}`,
    ({ local }) => local,
  );
  const swapped = pairs.filter(([was, next]) => was.name !== '' && next.name !== '' && was.name !== next.name);
  const checkers = checkerNames(edit.was);
  const rehomed = pairs.filter(
    ([was, next]) => checkers.has(was.local ?? '') && !was.source.startsWith('.') && next.source.startsWith('.'),
  );
  const expected = expectedNames(edit.was);
  const declared = [edit.now, ...edit.now.inner].flatMap(({ terms }) => terms).filter(({ declares }) => declares);
  return [
    ...rehomed.map(([was, next]) =>
      held(edit, 'assertion_changed', 'local stand-in for an assertion', was.term.parent, next.term.parent),
    ),
    ...swapped
      .filter(([was]) => expected.has(was.local ?? ''))
      .map(([was, next]) => rejected(edit, 'expected_changed', 'expected value change', was.term, next.term)),
    ...gone.flatMap(({ local, term }) => {
      const standIn = declared.find(({ text, field }) => text === local && field !== undefined);
      return standIn ? held(edit, 'mock_added', 'local stand-in for an import', term, standIn.parent) : [];
    }),
  ];
}

export function importsOf({ code }: Unit): ImportedName[] {
  return code.root.children.flatMap((term) => code.rules.importsOf(term) ?? []);
}
