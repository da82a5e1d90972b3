import { rangesOf } from './collections.ts';

/** `counted(2, 'file')` is "2 files". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** `text` as one argument of a command that the user may paste into a POSIX shell. */
export function shellWord(text: string): string {
  return /^[\p{L}\p{N}_@%+:,./-][\p{L}\p{N}_@%+=:,./#-]*$/u.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/** Rounded down, so that only a whole is 100%. */
export function share(hit: number, found: number): string {
  return found === 0 ? '-' : `${Math.floor((1000 * hit) / found) / 10}%`;
}

/** "lines 3-5, 9", with at most `most` ranges. */
export function listLines(lines: number[], most = 4): string {
  const ranges = rangesOf(lines);
  const listed = ranges.slice(0, most).map(([first, last]) => (first === last ? first : `${first}-${last}`));
  const rest = lines.filter((line) => line >= (ranges[most]?.[0] ?? Infinity)).length;
  return `${lines.length === 1 ? 'line' : 'lines'} ${listed.join(', ')}${rest > 0 ? ` and ${rest} more` : ''}`;
}

/** The result may go on a command line, which cannot hold a NUL. */
export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replaceAll('\0', '\\x00');
}

const MONTHS = 'January February March April May June July August September October November December'.split(' ');

/** "July 2024", from seconds. */
export function monthOf(time: number): string {
  const date = new Date(time * 1000);
  return `${MONTHS[date.getUTCMonth()]} ${date.getUTCFullYear()}`;
}

/** In seconds. */
export const DAY = 86_400;
const RECENT_DAYS = 14;

/** Days since 1970, in UTC. What `describeWindow` says holds for one such day. */
export function today(): number {
  return Math.floor(Date.now() / 1000 / DAY);
}

/** Follows "in": "90 days", or "the 90 days to 7 July 2024" when `end`, in seconds, is not recent. */
export function describeWindow(days: number, end: number | undefined): string {
  if (end === undefined || today() - Math.floor(end / DAY) <= RECENT_DAYS) return counted(days, 'day');
  return `the ${counted(days, 'day')} to ${new Date(end * 1000).getUTCDate()} ${monthOf(end)}`;
}

/** "a.ts and 2 more files". */
export function someOf([first, ...rest]: string[]): string {
  return rest.length === 0 ? `${first}` : `${first} and ${counted(rest.length, 'more file')}`;
}

/** How many characters both open with. */
export function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}
