import { languageOf } from '../../../languages/table.ts';
import { groupBy } from '../../../system/collections.ts';
import { NEUTRAL_DIFF_FLAGS, NEUTRAL_LOG_FLAGS, git } from '../../../system/git.ts';
import { CARD_MARKS, type FoundCard, findCards } from '../card.ts';
import { textAt } from './declared.ts';

export interface PastCard extends FoundCard {
  /** The test's file in the newest commit that touched a card there and still had this one. */
  path: string;
  commit: string;
  /** The tests of that file whose cards read the same, its own included. */
  twins: string[];
}

/** Two summaries can read the same. */
export function wordingOf({ card, subject, change }: FoundCard): string {
  return card ? `${card.protects}\n${card.fails_when}` : `${subject}\n${change}`;
}

/** Where heal cannot read a file's tests, the file stands for them. */
export function holderOf({ test }: FoundCard, path: string): string {
  return test?.name ?? path;
}

/** Every card that a commit on this branch has held, the newest first. */
export async function pastCards(root: string, mayHoldTests: (file: string) => boolean): Promise<PastCard[]> {
  const flags = [...NEUTRAL_LOG_FLAGS, ...NEUTRAL_DIFF_FLAGS, '--no-textconv', '--no-renames', '--diff-filter=AM'];
  const log = await git(root, [
    'log',
    ...flags,
    `-G${CARD_MARKS.join('|')}`,
    '--name-only',
    '-z',
    '--format=%x01%H',
    'HEAD',
    '--',
  ]);
  const cards = new Map<string, PastCard[]>();
  for (const entry of log.split('\x01').slice(1)) {
    const [commit = '', ...paths] = entry.split(/\0\n?/).filter(Boolean);
    for (const path of paths.filter(mayHoldTests)) {
      // A card whose test is gone says less of it than the commit before.
      const all = (await findCards(path, await textAt(root, commit, path))).filter(
        ({ test }) => test ?? !languageOf(path),
      );
      for (const [wording, alike] of groupBy(all, wordingOf)) {
        const twins = alike.map((found) => holderOf(found, path));
        const newer = cards.get(wording) ?? [];
        const unseen = unmatched(
          alike.map((found) => ({ ...found, path, commit, twins })),
          newer.map((card) => holderOf(card, card.path)),
        );
        cards.set(wording, [...newer, ...unseen]);
      }
    }
  }
  return [...cards.values()].flat();
}

/** Of cards that read the same, those that none of the later `holders` carries. A new name among these is a renamed test. */
export function unmatched(cards: PastCard[], holders: string[]): PastCard[] {
  const known = new Set(cards.flatMap(({ twins }) => twins));
  const renamed = holders.filter((name) => !known.has(name));
  return cards.filter((card) => !holders.includes(holderOf(card, card.path))).slice(renamed.length);
}

/** The names in `Retires-test:` lines of commit messages. */
export async function retiredNames(root: string): Promise<Set<string>> {
  const messages = await git(root, ['log', ...NEUTRAL_LOG_FLAGS, '--grep=^Retires-test:', '--format=%B', 'HEAD', '--']);
  return new Set([...messages.matchAll(/^Retires-test:\s*(.+?)\s*$/gm)].map(([, name = '']) => name));
}
