// Breaks long statements at their brackets, much as black does, for the projects that have no formatter.

export const WIDTH = 88;
const TOKEN = /[rb]?"(?:\\.|[^"\\])*"|[rb]?'(?:\\.|[^'\\])*'|lambda[^:]*:|[^]/g;

interface Bracket {
  open: number;
  close: number;
  commas: number[];
}

export function wrapped(line: string): string[] {
  if (line.length <= WIDTH || line.trimStart().startsWith('#')) return [line];
  const indent = /^ */.exec(line)?.[0] ?? '';
  const bracket = outerBrackets(line).findLast(
    ({ open, close }) => close > open + 1 && open < WIDTH && line.length - close + indent.length <= WIDTH,
  );
  return brokenInText(line, indent, bracket) ?? (bracket ? brokenAt(bracket, line, indent) : [line]);
}

/** Where a statement ends in a long string that no bracket holds. */
function brokenInText(line: string, indent: string, bracket: Bracket | undefined): string[] | undefined {
  const last = [...line.replace(/[,)]$/, '').matchAll(TOKEN)].at(-1);
  const [literal = '', before] = [last?.[0], line.slice(0, last?.index)];
  const isLong = /^["']/.test(literal) && literal.length > WIDTH / 2;
  const isFree = (bracket?.close ?? 0) <= before.length && /(^|[=:,(])\s*$/.test(before);
  if (!isLong || !isFree || before.length >= WIDTH) return undefined;
  const pieces = piecesOf(literal, WIDTH - indent.length - 6).map((piece) => `${indent}    ${piece}`);
  return [`${before}(`, ...pieces, `${indent})${line.slice(before.length + literal.length)}`];
}

function brokenAt({ open, close, commas }: Bracket, line: string, indent: string): string[] {
  const deeper = (text: string): string[] => wrapped(`${indent}    ${text.trim()}`);
  const inside = line.slice(open + 1, close);
  const isCall = /[\w)\]]/.test(line[open - 1] ?? '');
  const staysTogether = commas.length === 0 || (isCall && inside.length + indent.length + 4 <= WIDTH);
  const items = [open, ...commas]
    .map((start, at) => line.slice(start + 1, commas[at] ?? close))
    .filter((item) => item.trim());
  return [
    line.slice(0, open + 1),
    ...(staysTogether ? deeper(inside) : items.flatMap((item) => deeper(`${item},`))),
    indent + line.slice(close),
  ];
}

function outerBrackets(line: string): Bracket[] {
  const brackets: Bracket[] = [];
  let depth = 0;
  for (const { 0: token, index } of line.matchAll(TOKEN)) {
    if (/^[([{]$/.test(token) && depth++ === 0) brackets.push({ open: index, close: index, commas: [] });
    else if (/^[)\]}]$/.test(token) && --depth === 0) (brackets.at(-1) as Bracket).close = index;
    else if (token === ',' && depth === 1) brackets.at(-1)?.commas.push(index);
  }
  return brackets;
}

/** A literal as several, cut after each line feed and, where a piece is still too long, after a space. */
function piecesOf(literal: string, width: number): string[] {
  const pieces = [''];
  for (const word of literal.slice(1, -1).match(/(?:\\[^n]|[^\\ ])*(?:\\n| +|$)/g) ?? []) {
    const last = pieces.at(-1) as string;
    if (word && last && (/(?<!\\)(\\\\)*\\n$/.test(last) || last.length + word.length > width)) pieces.push(word);
    else pieces[pieces.length - 1] = last + word;
  }
  return pieces.map((piece) => literal[0] + piece + literal[0]);
}

/** With single quotes, except where that would take an escape. */
export function singleQuoted(line: string): string {
  return line.replace(TOKEN, (token) =>
    /^[rb]?"[^']*"$/.test(token) ? token.replace(/^([rb]?)"(.*)"$/, "$1'$2'") : token,
  );
}

/** `ast.unparse` and `repr` write single quotes. */
export function doubleQuoted(line: string): string {
  return line.replace(TOKEN, (token) =>
    /^[rb]?'[^"]*'$/.test(token) ? token.replace(/^([rb]?)'(.*)'$/, '$1"$2"') : token,
  );
}

export function prefersSingleQuotes(model: string): boolean {
  const count = (pattern: RegExp): number => model.match(pattern)?.length ?? 0;
  return count(/[(,=[] ?'/g) > count(/[(,=[] ?"/g);
}
