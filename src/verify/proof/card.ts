// A value card says why a test is worth keeping. A comment above the test holds its summary, or all of it.
import { LINE_COMMENT } from '../../languages/comments.ts';
import { declaredTests } from '../../languages/declared-tests.ts';
import { type WrapText, commentAbove } from '../surgery/comment.ts';
import { type CardClaim, PINS_NOTE, SUMMARY_OPENINGS, opensSummary, readSummary, summariesOf } from './summary.ts';

export interface ValueCard {
  protects: string;
  /** `file:line`, the function, and a change there that the test caught. */
  fails_when: string;
  why_new: string;
  seam: string;
}

export interface CardedTest {
  /** Where the test starts. */
  line: number;
  card: ValueCard;
  /** Its expected values came from running the code. */
  pins?: boolean;
}

interface CardComment extends CardClaim {
  /** A summary gives neither of these. */
  card?: ValueCard;
  file?: string;
  lastLine: number;
}

export interface FoundCard extends CardComment {
  /** The test under the card. Undefined in a language without a grammar, or when the card was left without its test. */
  test: { name: string; lines: [number, number] } | undefined;
  line: number;
}

const CARD_OPENING = 'Value: protects=';
/** A file with a card holds one of these. They read the same as regular expressions. */
export const CARD_MARKS = [CARD_OPENING, ...SUMMARY_OPENINGS];
const FIELDS = /Value: protects=(.*?); fails_when=(.*?); why_new=(.*?); seam=(\w+)/;
/** Other tools write cards too, but with no place in them. */
const PLACE = /^(?:unproven, as no mutant of )?(.+?):\d+(?: in (.+?))?(?:: (.*)| was )/s;
const SUMMARY_LINES = 2;

function cardText({ protects, fails_when, why_new, seam }: ValueCard): string {
  const plain = (field: string): string => field.replace(/\b(protects|fails_when|why_new|seam)=/g, '$1 =');
  return `${CARD_OPENING}${plain(protects)}; fails_when=${plain(fails_when)}; why_new=${plain(why_new)}; seam=${seam}`;
}

function claimOf({ fails_when }: ValueCard): (CardClaim & { file: string }) | undefined {
  const [, file, symbol, change] = PLACE.exec(fails_when) ?? [];
  return file === undefined ? undefined : { file, subject: symbol ?? file, change };
}

/** The text with each whole card above its test. */
export function withCards(path: string, text: string, tests: CardedTest[]): Promise<string> {
  const comments = tests.map(({ line, card, pins }) => ({
    line,
    comment: (wrap: WrapText) => [...(pins ? [PINS_NOTE] : []), ...wrap(cardText(card))],
  }));
  return commentAbove(path, text, comments);
}

/** The text with the summary of each card above its test. */
export function withSummaries(path: string, text: string, tests: CardedTest[]): Promise<string> {
  const comments = tests.flatMap(({ line, card, pins = false }) => {
    const claim = claimOf(card);
    return claim ? [{ line, comment: (wrap: WrapText) => fitted(summariesOf(claim, pins).map(wrap)) }] : [];
  });
  return commentAbove(path, text, comments);
}

/** Where even the shortest is too long, its last line runs over. */
function fitted(versions: string[][]): string[] {
  const fitting = versions.find((lines) => lines.length <= SUMMARY_LINES);
  const [first = '', ...rest] = versions.at(-1) ?? [];
  return fitting ?? [first, rest.join(' ')];
}

/** The cards that heal wrote in a file, in either form. */
export async function findCards(path: string, text: string): Promise<FoundCard[]> {
  const lines = text.split('\n');
  const tests = await declaredTests(path, text);
  const cards: (CardComment & { line: number })[] = [];
  for (let index = 0; index < lines.length; index++) {
    const found = cardAt(lines, index);
    if (!found) continue;
    cards.push({ ...found, line: index + 1 });
    index = found.lastLine - 1;
  }
  return cards.map((found, at) => {
    const below = tests.find(({ line }) => line > found.lastLine);
    const between = lines.slice(found.lastLine, (below?.line ?? 1) - 1);
    const isOwn = below && (cards[at + 1]?.line ?? Infinity) >= below.line && between.every((line) => line.trim());
    // The card of a table's row stands inside its test.
    const around = tests.find(({ line, node }) => line < found.line && found.line < node.endLine);
    const test = around ?? (isOwn ? below : undefined);
    return { ...found, test: test && { name: test.name, lines: [test.line, test.node.endLine] } };
  });
}

function cardAt(lines: string[], index: number): CardComment | undefined {
  const wordsAt = (at: number): string | undefined => LINE_COMMENT.exec(lines[at] ?? '')?.[1];
  const isSummary = opensSummary(wordsAt(index) ?? '');
  if (!isSummary && !lines[index]?.includes('Value:')) return undefined;
  let comment = '';
  for (let at = index, words; (words = wordsAt(at)) !== undefined; at++) {
    comment += ` ${words}`;
    const found = isSummary ? readSummary(comment) : readCard(comment);
    if (found) return { ...found, lastLine: at + 1 };
  }
  return undefined;
}

function readCard(comment: string): Omit<CardComment, 'lastLine'> | undefined {
  const [, protects = '', fails_when = '', why_new = '', seam = ''] = FIELDS.exec(comment) ?? [];
  const card = { protects, fails_when, why_new, seam };
  const claim = claimOf(card);
  return claim && { ...claim, card };
}
