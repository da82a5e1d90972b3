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

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}
