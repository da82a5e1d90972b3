import { NEUTRAL_DIFF_FLAGS, NEUTRAL_LOG_FLAGS, git } from '../../../system/git.ts';
import { CARD_OPENING, type FoundCard, findCards } from '../card.ts';
import { textAt } from './declared.ts';

export interface PastCard extends FoundCard {
  /** The test's file in the newest commit that touched a card there and still had this one. */
  path: string;
  commit: string;
}

export function identityOf({ card }: FoundCard): string {
  return `${card.protects}\n${card.fails_when}`;
}

/** Every card that a commit on this branch has held, the newest first. */
export async function pastCards(root: string, mayHoldTests: (file: string) => boolean): Promise<PastCard[]> {
  const flags = [...NEUTRAL_LOG_FLAGS, ...NEUTRAL_DIFF_FLAGS, '--no-textconv', '--no-renames', '--diff-filter=AM'];
  const log = await git(root, [
    'log',
    ...flags,
    `-G${CARD_OPENING}`,
    '--name-only',
    '-z',
    '--format=%x01%H',
    'HEAD',
    '--',
  ]);
  const cards = new Map<string, PastCard>();
  for (const entry of log.split('\x01').slice(1)) {
    const [commit = '', ...paths] = entry.split(/\0\n?/).filter(Boolean);
    for (const path of paths.filter(mayHoldTests)) {
      for (const found of await findCards(path, await textAt(root, commit, path))) {
        if (!cards.has(identityOf(found))) cards.set(identityOf(found), { ...found, path, commit });
      }
    }
  }
  return [...cards.values()];
}

/** The names in `Retires-test:` lines of commit messages. */
export async function retiredNames(root: string): Promise<Set<string>> {
  const messages = await git(root, ['log', ...NEUTRAL_LOG_FLAGS, '--grep=^Retires-test:', '--format=%B', 'HEAD', '--']);
  return new Set([...messages.matchAll(/^Retires-test:\s*(.+?)\s*$/gm)].map(([, name = '']) => name));
}
