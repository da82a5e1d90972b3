// A value card says why a test is worth keeping. It stands in a comment above the test.
import { LINE_COMMENT } from '../../languages/comments.ts';
import { declaredTests } from '../../languages/declared-tests.ts';
import { commentAbove } from '../surgery/comment.ts';

export interface ValueCard {
  protects: string;
  /** `file:line`, the function, and a change there that the test caught. */
  fails_when: string;
  why_new: string;
  seam: string;
}

export interface FoundCard {
  card: ValueCard;
  /** The test under the card. Undefined in a language without a grammar, or when the card was left without its test. */
  test: { name: string; lines: [number, number] } | undefined;
  /** Where the card starts and ends. */
  line: number;
  lastLine: number;
  /** The production code that it names. */
  file: string;
  symbol: string | undefined;
}

export const CARD_OPENING = 'Value: protects=';
const FIELDS = /Value: protects=(.*?); fails_when=(.*?); why_new=(.*?); seam=(\w+)/;
/** Other tools write cards too, but with no place in them. */
const PLACE = /^(?:unproven, as no mutant of )?(.+?):\d+(?: in (.+?))?(?:: | was )/;

function cardText({ protects, fails_when, why_new, seam }: ValueCard): string {
  const plain = (field: string): string => field.replace(/\b(protects|fails_when|why_new|seam)=/g, '$1 =');
  return `${CARD_OPENING}${plain(protects)}; fails_when=${plain(fails_when)}; why_new=${plain(why_new)}; seam=${seam}`;
}

/** The text with each card above the test that starts on its line. */
export function withCards(path: string, text: string, cards: { line: number; card: ValueCard }[]): Promise<string> {
  return commentAbove(
    path,
    text,
    cards.map(({ line, card }) => ({ line, comment: cardText(card) })),
  );
}

/** The cards that heal wrote in a file. */
export async function findCards(path: string, text: string): Promise<FoundCard[]> {
  const lines = text.split('\n');
  const tests = await declaredTests(path, text);
  return lines.flatMap((_, index) => {
    const found = cardAt(lines, index);
    const [, file, symbol] = PLACE.exec(found?.card.fails_when ?? '') ?? [];
    if (!found || file === undefined) return [];
    const below = tests.find(({ line }) => line > found.lastLine);
    const between = lines.slice(found.lastLine, (below?.line ?? 1) - 1);
    const isOwn = below && between.every((line) => !line.includes(CARD_OPENING) && line.trim() !== '');
    const test: FoundCard['test'] = isOwn ? { name: below.name, lines: [below.line, below.node.endLine] } : undefined;
    return [{ card: found.card, test, line: index + 1, lastLine: found.lastLine, file, symbol }];
  });
}

function cardAt(lines: string[], index: number): { card: ValueCard; lastLine: number } | undefined {
  if (!lines[index]?.includes('Value:')) return undefined;
  let comment = '';
  for (let at = index, words; (words = LINE_COMMENT.exec(lines[at] ?? '')?.[1]) !== undefined; at++) {
    comment += ` ${words}`;
    const [, protects = '', fails_when = '', why_new = '', seam] = FIELDS.exec(comment) ?? [];
    if (seam !== undefined) return { card: { protects, fails_when, why_new, seam }, lastLine: at + 1 };
  }
  return undefined;
}
