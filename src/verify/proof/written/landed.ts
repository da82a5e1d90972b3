// Finds the tests that drains landed by their value cards alone, so that any clone can check them.
import { languageOf } from '../../../languages/table.ts';
import { targetName } from '../../../targets/target.ts';
import { groupBy } from '../../../system/collections.ts';
import { messageOf } from '../../../system/errors.ts';
import { readTextIn, readTextOrEmpty } from '../../../system/files.ts';
import { git } from '../../../system/git.ts';
import { compareText } from '../../../system/paths.ts';
import { CARD_MARKS, findCards } from '../card.ts';
import { writtenTestsIn } from './declared.ts';
import { type PastCard, holderOf, pastCards, retiredNames, unmatched, wordingOf } from './past-cards.ts';
import { type WrittenTest, writtenTest } from './report.ts';
import { type ProtectedCode, filesWith, isCode, protectedCodeIn } from './subjects.ts';

export async function landedTests(root: string, hasCommits: boolean, notes: string[]): Promise<WrittenTest[]> {
  const found = new Map<string, WrittenTest>();
  const protectedBy = protectedCodeIn(root);
  const add = (test: WrittenTest, code: ProtectedCode | undefined): void => {
    const key = `${test.file}\n${test.name}\n${test.lines?.[0]}`;
    if (!found.has(key))
      found.set(key, { ...test, protects: code?.file, target: code && targetName(code.file, code.symbol) });
  };
  const present = new Map<string, string[]>();
  const orphans: PastCard[] = [];
  for (const file of await filesWith(root, ...CARD_MARKS)) {
    const cards = await findCards(file, readTextOrEmpty(root, file));
    const declared = cards.length > 0 ? await writtenTestsIn(root, file) : [];
    for (const card of cards) {
      const test = languageOf(file)
        ? declared.find(({ lines }) => lines?.[0] === card.test?.lines[0])
        : writtenTest(file, file);
      if (test) {
        add(test, await protectedBy(card, file));
        present.set(wordingOf(card), [...(present.get(wordingOf(card)) ?? []), holderOf(card, file)]);
      } else orphans.push({ ...card, path: file, commit: '', twins: [] });
    }
  }
  const past = hasCommits ? await readHistory(root, notes) : [];
  const retired = hasCommits ? await retiredNames(root) : new Set<string>();
  const known = new Set(past.map(wordingOf));
  const unknown = orphans.filter((card) => !known.has(wordingOf(card)));
  for (const [wording, alike] of groupBy([...past, ...unknown], wordingOf)) {
    for (const card of unmatched(alike, present.get(wording) ?? [])) {
      const code = await protectedBy(card, card.path);
      add((await namesakeOf(root, card)) ?? gone(card, code, retired), code);
    }
  }
  return [...found.values()].sort((a, b) => compareText(a.file, b.file) || (a.lines?.[0] ?? 0) - (b.lines?.[0] ?? 0));
}

async function readHistory(root: string, notes: string[]): Promise<PastCard[]> {
  const unseen = 'so a landed test that was deleted may go unnoticed';
  if ((await git(root, ['rev-parse', '--is-shallow-repository'])).trim() === 'true') {
    notes.push(`This clone is shallow, ${unseen}. Run \`git fetch --unshallow\`.`);
  }
  return pastCards(root, isCode).catch((error: unknown) => {
    notes.push(`The history could not be read, ${unseen}: ${messageOf(error)}`);
    return [];
  });
}

function nameOf({ test, card, subject, path }: PastCard): string {
  const opening = `${subject}: `;
  return (
    test?.name ?? (card?.protects.startsWith(opening) ? card.protects.slice(opening.length) : card?.protects) ?? path
  );
}

/** A test that has lost only its card: in its old file, or anywhere once that file is gone. */
async function namesakeOf(root: string, card: PastCard): Promise<WrittenTest | undefined> {
  const name = nameOf(card);
  const hasMoved = readTextIn(root, card.path) === undefined;
  for (const file of hasMoved ? await filesWith(root, name) : [card.path]) {
    const test = (await writtenTestsIn(root, file)).find((each) => each.name === name);
    if (test) return test;
  }
  return undefined;
}

function gone(card: PastCard, code: ProtectedCode | undefined, retired: Set<string>): WrittenTest {
  const test = writtenTest(card.path, nameOf(card));
  const where =
    card.commit === '' ? 'Its comment is left without a test' : `It was there in ${card.commit.slice(0, 10)}`;
  const isRetired = retired.has(test.name);
  if (isRetired || !code) {
    const detail = isRetired ? 'A commit retired it.' : `${card.subject} is gone too.`;
    Object.assign(test.entry, { verdict: 'retired', detail });
  } else {
    const detail = `${where}, and protected ${targetName(code.file, code.symbol)}.`;
    Object.assign(test.entry, { verdict: 'missing', detail, card: card.card });
  }
  return test;
}
