// `primaryLocationLineHash`, the only fingerprint that GitHub reads. Its upload action warns of any other value.

const WINDOW = 100;
const BASE = 37n;
const END_OF_FILE = '\uffff';

/** A line's hash is that of the 100 characters from its start, blanks aside, and its rank among the lines with the same. */
export function lineHasher(text: string): (line: number) => string {
  const dense = text.replace(/\r\n?/g, '\n').replace(/[ \t]/g, '') + END_OF_FILE;
  const counts = new Map<string, number>();
  let start = 0;
  const lines = dense.split('\n').map((own) => {
    const window = dense.slice(start, start + WINDOW);
    const rank = (counts.get(window) ?? 0) + 1;
    counts.set(window, rank);
    start += own.length + 1;
    return { window, rank };
  });
  return (line) => {
    const { window = '', rank = line } = lines[line - 1] ?? {};
    let hash = 0n;
    for (let at = 0; at < WINDOW; at++) hash = BigInt.asUintN(64, hash * BASE + BigInt(window.charCodeAt(at) || 0));
    return `${hash.toString(16)}:${rank}`;
  };
}
