// Comments that take code out of coverage. Istanbul reads them by syntax, and c8 and Node by line.
import type { Hints } from '../result.ts';

const ANY_TOOL = '(?:istanbul|[cv]8|node:coverage)';
const onNodes = (tool: string): RegExp =>
  new RegExp(String.raw`^\/[/*]\*?\s*${tool}\s+ignore\s+(if|else|next(?!\s+\d)|file)(?=\W|$)`);

const ON_NODES: Partial<Record<Hints, RegExp>> = {
  istanbul: /^\/[/*]\s*istanbul\s+ignore\s+(if|else|next|file)(?=\W|$)/,
  any: onNodes(ANY_TOOL),
};

interface LineRules {
  /** Takes out its own line and as many more as its first group says, or one. */
  next: RegExp;
  /** Takes out its own line. */
  own?: RegExp;
  start: RegExp;
  stop: RegExp;
}

const ON_LINES: Partial<Record<Hints, LineRules>> = {
  c8: {
    next: /^\W*\/\* (?:[cv]8|node:coverage) ignore next(?: (\d+))?/,
    own: /\/\* (?:[cv]8|node:coverage) ignore next/,
    start: /\/\* (?:[cv]8 ignore start|node:coverage disable)/,
    stop: /\/\* (?:[cv]8 ignore stop|node:coverage enable)/,
  },
  node: {
    next: /\/\* node:coverage ignore next (?:(\d+) )?\*\//,
    start: /\/\* node:coverage disable \*\//,
    stop: /\/\* node:coverage enable \*\//,
  },
  any: {
    next: new RegExp(String.raw`\/[/*]+\s*${ANY_TOOL}\s+ignore\s+next\s+(\d+)`),
    own: /\w.*\/\* (?:[cv]8|node:coverage) ignore next[^*]*\*\/\s*$/,
    start: new RegExp(String.raw`\/[/*]+\s*(?:${ANY_TOOL}\s+ignore\s+start|node:coverage disable)\b`),
    stop: new RegExp(String.raw`\/[/*]+\s*(?:${ANY_TOOL}\s+ignore\s+stop|node:coverage enable)\b`),
  },
};

/** What a comment asks for the node after it: `if`, `else`, `next` or `file`. */
export function hintIn(comment: string, hints: Hints): string | undefined {
  return ON_NODES[hints]?.exec(comment)?.[1];
}

export function ignoredLines(text: string, hints: Hints): Set<number> {
  const ignored = new Set<number>();
  const rules = ON_LINES[hints];
  if (!rules) return ignored;
  let until = 0;
  for (const [at, code] of text.split('\n').entries()) {
    const line = at + 1;
    const hasHint = /8\s+ignore|istanbul|node:coverage/.test(code);
    if (hasHint) until = lastIgnored(rules, code, line, until);
    if (line <= until) ignored.add(line);
  }
  return ignored;
}

function lastIgnored({ next, own, start, stop }: LineRules, code: string, line: number, until: number): number {
  if (start.test(code)) return Infinity;
  if (stop.test(code)) return line;
  const counted = next.exec(code);
  if (counted) return Math.max(until, line + Number(counted[1] ?? 1));
  return own?.test(code) ? Math.max(until, line) : until;
}
