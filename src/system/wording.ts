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
  return found === 0 ? '-' : `${Math.floor((hit / found) * 1000) / 10}%`;
}
