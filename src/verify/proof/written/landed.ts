// Finds the tests that drains landed by their value cards alone, so that any clone can check them.
import { outlineOf } from '../../../languages/outline.ts';
import { lastName } from '../../../languages/symbols.ts';
import { languageNameOf, languageOf } from '../../../languages/table.ts';
import { targetName } from '../../../targets/target.ts';
import { messageOf } from '../../../system/errors.ts';
import { readTextIn, readTextOrEmpty } from '../../../system/files.ts';
import { git, splitFields } from '../../../system/git.ts';
import { compareText } from '../../../system/paths.ts';
import { CARD_OPENING, type FoundCard, findCards } from '../card.ts';
import { writtenTestsIn } from './declared.ts';
import { type PastCard, identityOf, pastCards, retiredNames } from './past-cards.ts';
import { type WrittenTest, writtenTest } from './report.ts';

const isCode = (file: string): boolean => languageNameOf(file) !== null;

export async function landedTests(root: string, hasCommits: boolean, notes: string[]): Promise<WrittenTest[]> {
  const found = new Map<string, WrittenTest>();
  const present = new Set<string>();
  const add = (test: WrittenTest, card: FoundCard): void => {
    const protects = readTextIn(root, card.file) === undefined ? undefined : card.file;
    const key = `${test.file}\n${test.name}\n${test.lines?.[0]}`;
    if (!found.has(key)) found.set(key, { ...test, protects, target: targetName(card.file, card.symbol ?? null) });
    present.add(identityOf(card));
  };
  const orphans: PastCard[] = [];
  for (const file of await filesWith(root, CARD_OPENING)) {
    const declared = await writtenTestsIn(root, file);
    for (const card of await findCards(file, readTextOrEmpty(root, file))) {
      const test = languageOf(file)
        ? declared.find(({ lines }) => lines?.[0] === card.test?.lines[0])
        : writtenTest(file, file);
      if (test) add(test, card);
      else orphans.push({ ...card, path: file, commit: '' });
    }
  }
  const past = hasCommits ? await readHistory(root, notes) : [];
  const retired = hasCommits ? await retiredNames(root) : new Set<string>();
  for (const card of [...past, ...orphans]) {
    if (!present.has(identityOf(card))) add((await namesakeOf(root, card)) ?? (await gone(root, card, retired)), card);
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

async function filesWith(root: string, text: string): Promise<string[]> {
  const args = ['grep', '--no-color', '--untracked', '-I', '-l', '-z', '-F', '-e', text];
  return splitFields(await git(root, ['-c', 'submodule.recurse=false', ...args], { answers: [1] })).filter(isCode);
}

function nameOf({ test, card, symbol, file }: FoundCard): string {
  const opening = `${symbol ?? file}: `;
  return test?.name ?? (card.protects.startsWith(opening) ? card.protects.slice(opening.length) : card.protects);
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

async function gone(root: string, card: PastCard, retired: Set<string>): Promise<WrittenTest> {
  const test = writtenTest(card.path, nameOf(card));
  const subject = targetName(card.file, card.symbol ?? null);
  const where = card.commit === '' ? 'Its card is left without a test' : `It was there in ${card.commit.slice(0, 10)}`;
  const isRetired = retired.has(test.name);
  if (isRetired || !(await stillExists(root, card))) {
    Object.assign(test.entry, {
      verdict: 'retired',
      detail: isRetired ? 'A commit retired it.' : `${subject} is gone too.`,
    });
  } else
    Object.assign(test.entry, { verdict: 'missing', detail: `${where}, and protected ${subject}.`, card: card.card });
  return test;
}

/** The function may have moved to another file. */
async function stillExists(root: string, { file, symbol }: FoundCard): Promise<boolean> {
  if (symbol === undefined) return readTextIn(root, file) !== undefined;
  for (const other of await filesWith(root, lastName(symbol))) {
    const outline = await outlineOf(other, readTextOrEmpty(root, other)).catch(() => undefined);
    if (outline?.functions.some((each) => each.symbol === symbol)) return true;
  }
  return false;
}
