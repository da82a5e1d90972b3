import type { ImportedName } from '../../languages/edits/rules.ts';
import { type Term, holds } from '../../languages/edits/term.ts';
import { type DeclaredTest, readTestCode } from '../../languages/edits/test-code.ts';
import { type Alignment, type Aligned, type Versions, alignFile, importKey } from '../fence/align.ts';
import type { FileChange } from '../fence/fence.ts';
import type { Member } from '../fence/members.ts';
import { type Leftovers, leftoversOf } from './leftovers.ts';
import { type Splice, applySplices, removeItems } from '../../languages/edits/splice.ts';

/**
 * The later text without the new tests that start on `lines`, and without what only they used. Existing tests are
 * never cut. Undefined when no new test is left, or none can be told apart: the file should go back to what it was.
 */
export async function cutTests(change: FileChange, lines: number[]): Promise<string | undefined> {
  if (lines.length === 0) return change.after;
  const before = await readTestCode(change.path, change.before ?? '');
  const after = await readTestCode(change.path, change.after ?? '');
  if (!before || !after) return undefined;
  const versions = { before, after };
  const top = alignFile(versions);
  const leftovers = leftoversOf(top, ({ line }: DeclaredTest) => lines.includes(line), after.rules);
  return hasNewTest(top, leftovers) ? applySplices(after.text, splicesIn(top, versions, leftovers)) : undefined;
}

function hasNewTest({ entries }: Alignment, leftovers: Leftovers): boolean {
  return entries
    .filter((entry) => !leftovers.dropped.has(entry))
    .some(({ member, was, bodies }) =>
      was ? bodies.some((body) => hasNewTest(body, leftovers)) : member.tests.length,
    );
}

function splicesIn({ entries, old }: Alignment, versions: Versions, leftovers: Leftovers): Splice[] {
  const { before, after } = versions;
  const dropped = new Set(entries.filter((entry) => leftovers.dropped.has(entry)).map(({ member }) => member));
  for (const comment of commentsOn(dropped, entries, after.text)) dropped.add(comment);
  const inner = entries.flatMap((entry) => {
    if (dropped.has(entry.member)) return [];
    const trimmed = trimImport(entry, versions, leftovers);
    if (trimmed === 'whole') dropped.add(entry.member);
    return trimmed === 'whole'
      ? []
      : [...trimmed, ...entry.bodies.flatMap((body) => splicesIn(body, versions, leftovers))];
  });
  const formerly = new Map(entries.map(({ member, was }) => [member, was]));
  const oldGap = (previous: Member, next: Member): string | undefined => {
    const [from, to] = [formerly.get(previous), formerly.get(next)];
    return from && to && old[old.indexOf(from) + 1] === to ? before.text.slice(from.end, to.start) : undefined;
  };
  return [...inner, ...removeItems(after.text, [...formerly.keys()], (member) => dropped.has(member), oldGap)];
}

/** The new comments that sit directly above a dropped member, or at the end of its last line. */
function commentsOn(dropped: Set<Member>, entries: Aligned[], text: string): Member[] {
  const breaksBetween = (a: Aligned | undefined, b: Aligned | undefined): number =>
    a && b ? text.slice(a.member.end, b.member.start).split('\n').length - 1 : Infinity;
  const belongs = (at: number): boolean => {
    const [previous, entry, next] = [entries[at - 1], entries[at], entries[at + 1]];
    if (!entry || entry.was || entry.member.term.kind !== 'comment') return false;
    if (previous && breaksBetween(previous, entry) === 0) return dropped.has(previous.member);
    return next !== undefined && breaksBetween(entry, next) <= 1 && (dropped.has(next.member) || belongs(at + 1));
  };
  return entries.filter((_, at) => belongs(at)).map(({ member }) => member);
}

function trimImport({ member, was }: Aligned, { after }: Versions, { isOrphaned }: Leftovers): Splice[] | 'whole' {
  const names = after.rules.importsOf(member.term) ?? [];
  const old = new Set(was && after.rules.importsOf(was.term)?.map(importKey));
  const added = names.filter((name) => !old.has(importKey(name)));
  const unused = added.filter(({ local }) => local !== undefined && isOrphaned(local));
  if (unused.length === 0) return [];
  if (unused.length === added.length) return was ? [{ start: member.start, end: member.end, text: was.text }] : 'whole';
  return removeNames(after.text, member.term, names, unused);
}

function removeNames(text: string, list: Term, names: ImportedName[], unused: ImportedName[]): Splice[] {
  const namesIn = (term: Term): ImportedName[] => names.filter((name) => holds(term, name.term));
  const isUnused = (term: Term): boolean => namesIn(term).every((name) => unused.includes(name));
  const items = list.children.filter((child) => namesIn(child).length > 0);
  return [
    ...removeItems(text, items, isUnused),
    ...items.filter((item) => !isUnused(item)).flatMap((item) => removeNames(text, item, names, unused)),
  ];
}
