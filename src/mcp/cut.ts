// Cuts a document to a size that suits a model's context. Only lists and long texts get shorter, so it keeps its schema.
import { sumBy } from '../system/collections.ts';

/** Of JSON, which is about 7,000 tokens. Claude Code warns from 10,000, and Codex cuts the middle out there. */
export const MOST_CHARACTERS = 24_000;

export interface Cutting {
  /** How to see the rest. */
  hint: string;
  /** The paths of lists that say little, and so are cut first and furthest. */
  minor?: RegExp;
  /** The entries that go first in a list that is cut. */
  isUrgent?: (entry: Record<string, unknown>) => boolean;
}

/** What was cut at one place, such as `targets[].why`: entries of a list, or characters of a text. */
interface Shortened {
  path: string;
  kept: number;
  total: number;
}

/** For what lies within an entry. */
interface Limits {
  entries: number;
  characters: number;
}

const MINOR_ENTRIES = 3;
const LIMITS: Limits[] = [
  { entries: 40, characters: 2000 },
  { entries: 10, characters: 500 },
  { entries: 2, characters: 200 },
];

/** Adds `cut` to a document that was too large. Counts and scores in it are still those of the whole. */
export function cutToSize(document: object, cutting: Cutting, most = MOST_CHARACTERS): object {
  if (sizeOf(document) <= most) return document;
  let best = shortened(document, cutting, { entries: Infinity, characters: Infinity }, Infinity);
  if (sizeOf(best) <= most) return best;
  for (const limits of LIMITS) {
    // Each outer list gets the same room, so a short one stays whole beside a long one.
    let [fits, exceeds] = [0, most + 1];
    best = shortened(document, cutting, limits, fits);
    if (sizeOf(best) > most) continue;
    while (exceeds - fits > 1) {
      const room = Math.floor((fits + exceeds) / 2);
      const attempt = shortened(document, cutting, limits, room);
      if (sizeOf(attempt) <= most) [fits, best] = [room, attempt];
      else exceeds = room;
    }
    break;
  }
  return best;
}

/** An outer list keeps its first entry, and as many more as fit in `room`. */
function shortened(document: object, { hint, minor, isUrgent }: Cutting, limits: Limits, room: number): object {
  const trim = (value: unknown, path: string, cuts: Shortened[]): unknown => {
    if (typeof value === 'string') {
      if (value.length <= limits.characters) return value;
      const start = value.slice(0, limits.characters).replace(/[\ud800-\udbff]$/, '');
      cuts.push({ path, kept: start.length, total: value.length });
      return `${start}…`;
    }
    if (Array.isArray(value)) return trimList(value, path, cuts);
    if (!isRecord(value)) return value;
    const fields = Object.entries(value).map(([key, field]) => [key, trim(field, path ? `${path}.${key}` : key, cuts)]);
    return Object.fromEntries(fields);
  };
  const take = (list: unknown[], path: string, cuts: Shortened[]): unknown[] => {
    const isInner = path.includes('[]');
    const kept: unknown[] = [];
    let used = 0;
    for (const entry of minor?.test(path) ? list.slice(0, MINOR_ENTRIES) : list) {
      const own: Shortened[] = [];
      const trimmed = trim(entry, `${path}[]`, own);
      if (isInner ? kept.length >= limits.entries : (used += sizeOf(trimmed)) > room && kept.length > 0) break;
      kept.push(trimmed);
      cuts.push(...own);
    }
    return kept;
  };
  const trimList = (list: unknown[], path: string, cuts: Shortened[]): unknown[] => {
    const own: Shortened[] = [];
    const inOrder = take(list, path, own);
    if (inOrder.length === list.length) return (cuts.push(...own), inOrder);
    const urgency = (entry: unknown): number => Number(isRecord(entry) && isUrgent?.(entry) === true);
    const kept = take([...list.filter(urgency), ...list.filter((entry) => !urgency(entry))], path, cuts);
    if (kept.length < list.length) cuts.push({ path, kept: kept.length, total: list.length });
    return kept;
  };
  const cuts: Shortened[] = [];
  const rest = trim(document, '', cuts) as object;
  return { ...rest, cut: { shortened: byPath(cuts), hint } };
}

function byPath(cuts: Shortened[]): Shortened[] {
  return [...new Set(cuts.map(({ path }) => path))].map((path) => {
    const own = cuts.filter((cut) => cut.path === path);
    return { path, kept: sumBy(own, ({ kept }) => kept), total: sumBy(own, ({ total }) => total) };
  });
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function sizeOf(value: unknown): number {
  return (JSON.stringify(value) ?? 'null').length;
}
