// Text from a repository stays text in Markdown: it can close no fence, and start no link, tag or mention.

function ticksAround(text: string, atLeast: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(atLeast, longest + 1));
}

export function codeBlock(text: string, language = ''): string {
  const fence = ticksAround(text, 3);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

export function inlineCode(text: string): string {
  const line = oneLine(text);
  const ticks = ticksAround(line, 1);
  const padding = /^`|`$|^$/.test(line) ? ' ' : '';
  return `${ticks}${padding}${line}${padding}${ticks}`;
}

export function plainText(text: string): string {
  return oneLine(text)
    .replace(/[\\`*[\]<>&~$]|(?<![a-z\d])_|_(?![a-z\d])/gi, '\\$&')
    .replace(/[@#](?=\w)/g, '$&<!-- -->');
}

/** Plain text in which what stands between single backticks stays code. */
export function prose(text: string): string {
  return text
    .split(/(?<!`)`([^`]+)`(?!`)/)
    .map((part, index) => (index % 2 === 1 ? inlineCode(part) : plainText(part)))
    .join('');
}

export function bullets(items: string[]): string {
  return items.map((item) => `- ${item}`).join('\n');
}

/** The first row is the head. Cells are Markdown already. */
export function table([head = [], ...body]: string[][]): string {
  const rows = [head, head.map(() => '---'), ...body];
  return rows.map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`).join('\n');
}

/** A heading with its paragraphs, or nothing when they are all empty. */
export function section(heading: string, ...paragraphs: string[]): string[] {
  const present = paragraphs.filter((paragraph) => paragraph !== '');
  return present.length > 0 ? [heading, ...present] : [];
}

function oneLine(text: string): string {
  return text.replace(/\s*[\r\n]\s*/g, ' ');
}
