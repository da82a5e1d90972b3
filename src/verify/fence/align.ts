import type { ImportedName } from '../../languages/edits/rules.ts';
import type { TestCode } from '../../languages/edits/test-code.ts';
import { type Member, bodiesOf, frameOf, isSuite, membersOf } from './members.ts';
import { onlyAddsRows, rowsIn } from './rows.ts';

/** A member of the later text, and what it was before. */
export interface Aligned {
  member: Member;
  /** Undefined for a new member. Its text differs only for an import, a suite or a table that was added to. */
  was: Member | undefined;
  /** The blocks of a suite, or the rows of a table that was added to. */
  bodies: Alignment[];
}

/** The top level of a file, or one block of a suite, before and after. */
export interface Alignment {
  entries: Aligned[];
  old: Member[];
  /** Old members that were changed, moved or removed. */
  lost: Member[];
}

export interface Versions {
  before: TestCode;
  after: TestCode;
}

export function alignFile(versions: Versions): Alignment {
  return align(versions, membersOf(versions.before), membersOf(versions.after));
}

/** The alignment itself and every one below it. */
export function scopesOf(alignment: Alignment): Alignment[] {
  return [alignment, ...alignment.entries.flatMap(({ bodies }) => bodies.flatMap(scopesOf))];
}

export function importKey({ source, name, local }: ImportedName): string {
  return JSON.stringify([source, name, local]);
}

function align(versions: Versions, old: Member[], members: Member[]): Alignment {
  const matched = new Map<Member, Aligned>();
  const lost: Member[] = [];
  let next = 0;
  for (const was of old) {
    const isImport = versions.before.rules.importsOf(was.term) !== undefined;
    // Sorting imports harms no test; everything else must keep its order.
    const candidates = members.slice(isImport ? 0 : next).filter((member) => !matched.has(member));
    const same = candidates.find(({ text }) => text === was.text);
    const entry = same
      ? { member: same, was, bodies: [] }
      : (isImport ? extendedImport : extendedSuite)(versions, was, candidates);
    if (entry) matched.set(entry.member, entry);
    else lost.push(was);
    if (entry && !isImport) next = members.indexOf(entry.member, next) + 1;
  }
  return { old, lost, entries: members.map((member) => matched.get(member) ?? newEntry(versions, member)) };
}

function newEntry(versions: Versions, member: Member): Aligned {
  const holdsTests = member.tests.length > member.ownTests.length;
  const bodies = holdsTests ? bodiesOf(versions.after, member) : [];
  return { member, was: undefined, bodies: bodies.map((members) => align(versions, [], members)) };
}

function extendedImport({ after }: Versions, was: Member, candidates: Member[]): Aligned | undefined {
  const keysOf = ({ term }: Member): string[] => after.rules.importsOf(term)?.map(importKey) ?? [];
  const member = candidates.find((candidate) => keysOf(was).every((key) => keysOf(candidate).includes(key)));
  return member && { member, was, bodies: [] };
}

function extendedSuite(versions: Versions, was: Member, candidates: Member[]): Aligned | undefined {
  if (was.ownTests.length > 0) return extendedTable(versions, was, candidates);
  const frame = frameOf(versions.before, was);
  const entries = candidates
    .filter((member) => isSuite(member) && frameOf(versions.after, member) === frame)
    .map((member) => {
      const oldBodies = bodiesOf(versions.before, was);
      const bodies = bodiesOf(versions.after, member).map((body, at) => align(versions, oldBodies[at] ?? [], body));
      return { member, was, bodies };
    });
  // Of two suites with one title, the old one is the one that lost nothing.
  return entries.find(({ bodies }) => bodies.flatMap(scopesOf).every(({ lost }) => lost.length === 0)) ?? entries[0];
}

function extendedTable(versions: Versions, was: Member, candidates: Member[]): Aligned | undefined {
  const member = candidates.find(({ ownTests }) => ownTests[0]?.name === was.ownTests[0]?.name);
  const [old, rows] = [rowsIn(versions.before, was), member ? rowsIn(versions.after, member) : []];
  if (!member || !onlyAddsRows(was, old.length, member, rows)) return undefined;
  const entries = rows.map((row, at) => ({ member: row, was: old[at], bodies: [] }));
  return { member, was, bodies: [{ entries, old, lost: [] }] };
}
