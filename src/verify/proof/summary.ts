// The short form of a value card: a sentence or two that say when the test fails.

/** What a summary says, or the `fails_when` of a card. */
export interface CardClaim {
  /** A function's symbol, or a file. */
  subject: string;
  /** Such as "`a < b` becomes `a <= b`". Undefined for a test that is not proved. */
  change: string | undefined;
}

export const PINS_NOTE = 'Pins current behaviour.';
/** One of these is on the first line of every summary. */
export const SUMMARY_OPENINGS = ['Fails when', 'Not proved: it runs'];

const OPENING = new RegExp(`^(${PINS_NOTE} )?(${SUMMARY_OPENINGS.join('|')})`);
const PROVED =
  /Fails when (`.*` becomes `.*`|`.*` is removed|.+ is returned for `.*`|the fix [0-9a-f]+ is undone) in ([^`]+)\.$/;
const UNPROVEN = /Not proved: it runs code in (.+) that no other test did\.$/;
const QUOTE = /(?<=^|becomes |returned for )`(.*?)`(?= becomes `| is removed$| is returned for `|$)/gs;
const TOKEN = /\s*(?:\d+\.\d+|[\p{L}\p{M}\d_$]+|[-+*/%<>=!&|?^~]+|\\?\S)/gu;
const CUT = '...';

/** The fullest first. Each quotes one token less of the code. */
export function summariesOf({ subject, change }: CardClaim, pins: boolean): string[] {
  const sentences =
    change === undefined
      ? [`Not proved: it runs code in ${subject} that no other test did.`]
      : abridgements(change).map((words) => `Fails when ${words} in ${subject}.`);
  return sentences.map((sentence) => (pins ? `${PINS_NOTE} ${sentence}` : sentence));
}

export function opensSummary(comment: string): boolean {
  return OPENING.test(comment);
}

export function readSummary(comment: string): CardClaim | undefined {
  const [, change, subject = UNPROVEN.exec(comment)?.[1]] = PROVED.exec(comment) ?? [];
  return subject === undefined ? undefined : { subject, change };
}

/** A piece of the code as it was before the change, on one line. */
export function codeBefore(change: string): string {
  const quotes = quotesIn(change);
  return (change.endsWith('` is removed') || change.includes('` becomes `') ? quotes[0] : quotes.at(-1)) ?? '';
}

function quotesIn(change: string): string[] {
  return [...change.matchAll(QUOTE)].map(([, code = '']) => code.replace(/^\.{3}|\.{3}$/g, ''));
}

/** The first token in which the two sides differ is always kept. */
function abridgements(change: string): string[] {
  const [before = [], after] = quotesIn(change).map((code): string[] => code.match(TOKEN) ?? []);
  const parting = after && change.includes('` becomes `') ? after.findIndex((token, at) => token !== before[at]) : 0;
  const longest = Math.max(before.length, after?.length ?? 0, 1);
  return Array.from({ length: longest }, (_, less) => {
    const most = longest - less;
    const start = less === 0 || parting < most - 1 ? 0 : parting - Math.floor(most / 2);
    return change.replace(QUOTE, (_quote, code: string) => `\`${excerpt(code, start, most)}\``);
  });
}

function excerpt(code: string, start: number, most: number): string {
  // A mutant's description cuts long code anywhere, so its last token may be half of one.
  const wasCut = code.endsWith(CUT) && code.length > CUT.length;
  const all: string[] = (wasCut ? code.slice(0, -CUT.length) : code).match(TOKEN) ?? [];
  const whole = wasCut && all.length > 1 ? all.slice(0, -1) : all;
  const kept = whole.slice(start, start + most).join('');
  return `${start > 0 ? CUT : ''}${kept.trim().replace(/(?<=.)\.$/, '')}${wasCut || start + most < whole.length ? CUT : ''}`;
}
