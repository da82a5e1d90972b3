// Pieces of Go source. `«path»` stands for a package and `‹name›` for a helper, until a file gives each its name.

export const pkg = (path: string): string => `«${path}»`;
export const helper = (name: string): string => `‹${name}›`;

export const HTTP = pkg('net/http');
export const TYPES = {
  context: `${pkg('context')}.Context`,
  duration: `${pkg('time')}.Duration`,
  handler: `${HTTP}.Handler`,
  handlerFunc: `${HTTP}.HandlerFunc`,
  request: `*${HTTP}.Request`,
  writer: `${HTTP}.ResponseWriter`,
  reader: `${pkg('io')}.Reader`,
};

export const withPackages = (source: string, nameOf: (path: string) => string): string =>
  source.replace(/«(.+?)»/g, (_, path: string) => nameOf(path));

export const withHelpers = (source: string, nameOf: (name: string) => string): string =>
  source.replace(/‹(.+?)›/g, (_, name: string) => nameOf(name));

/** By convention: the last part of the path that is no version. */
export const usualName = (path: string): string => path.replace(/\/v\d+$/, '').replace(/^.*\/(go-)?|\..*$|-/g, '');

/** For a reader, and not for the compiler. */
export const plain = (source: string): string => withHelpers(withPackages(source, usualName), (name) => name);

const UNSEEN = /[«»‹›\p{C}\p{Zl}\p{Zp}]/gu;

/** A raw string where that saves escapes. Nothing in either kind can be taken for a mark. */
export function quoted(text: string): string {
  if (/["\\]/.test(text) && !text.includes('`') && text.search(UNSEEN) < 0) return `\`${text}\``;
  return JSON.stringify(text).replace(UNSEEN, (char) => {
    const code = (char.codePointAt(0) as number).toString(16);
    return code.length > 4 ? `\\U${code.padStart(8, '0')}` : `\\u${code.padStart(4, '0')}`;
  });
}

export const capitalized = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** `X-Api-Key` gives `xApiKey`, and `URLPath` gives `urlPath`. */
export function camelCase(text: string): string {
  const [first = '', ...rest] = text.match(/[\p{L}\d]+/gu) ?? [];
  const head = first.replace(/^[A-Z]+(?![a-z])|^[A-Z]/, (capitals) => capitals.toLowerCase());
  return (head + rest.map(capitalized).join('')).replace(/^(?=\d|$)/, 'value');
}

/** The name itself if it is free, and otherwise with a number. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let count = 2; isTaken(free); count++) free = name + String(count);
  return free;
}

export const RESERVED = new Set(
  `break case chan const continue default defer else fallthrough for func go goto if import interface map package range
  return select struct switch type var any bool byte error float32 float64 int int8 int16 int32 int64 rune string uint
  uint8 uint16 uint32 uint64 true false nil append len new recover`.split(/\s+/),
);
