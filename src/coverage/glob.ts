// Written here because the nudge looks for reports: a glob library takes longer to load than the whole search does.
import fs from 'node:fs';
import path from 'node:path';
import { memoize } from '../system/collections.ts';
import { unlessThrown } from '../system/errors.ts';
import { compareText } from '../system/paths.ts';

/** A name, `**`, or a name with wildcards. */
type Segment = string | RegExp;
type Listing = Map<string, fs.Dirent>;

const NEVER_SEARCHED = new Set(['node_modules', '.git']);

export function isGlob(pattern: string): boolean {
  return /[*?[{]/.test(pattern);
}

/** Gives a function from a folder and a pattern to the files that match. It lists no folder twice. */
export function globber(): (folder: string, pattern: string) => string[] {
  const list = memoize(listFolder);
  const compile = memoize((pattern: string) => expandBraces(pattern).map((plain) => plain.split('/').map(toSegment)));

  function walk(folder: string, segments: Segment[], at: number, found: string[]): void {
    const segment = segments[at];
    if (segment === undefined) return;
    if (segment === '' || segment === '.' || segment === '..') {
      return walk(path.join(folder, segment), segments, at + 1, found);
    }
    const isLast = at === segments.length - 1;
    if (segment === '**') walk(folder, segments, at + 1, found);
    for (const entry of entriesMatching(list(folder), segment)) {
      const child = folder + path.sep + entry.name;
      if (isLast && !entry.isDirectory()) found.push(child);
      // `**` follows no link, as one may lead in a circle.
      else if (segment === '**') walk(child, segments, entry.isDirectory() ? at : segments.length, found);
      else if (!entry.isFile()) walk(child, segments, at + 1, found);
    }
  }

  return (folder, pattern) => {
    const found: string[] = [];
    for (const segments of compile(pattern)) walk(folder, segments, 0, found);
    return found;
  };
}

function entriesMatching(listing: Listing, segment: Segment): fs.Dirent[] {
  if (typeof segment === 'string' && segment !== '**') {
    const entry = listing.get(segment);
    return entry ? [entry] : [];
  }
  return [...listing.values()]
    .filter(({ name }) => !NEVER_SEARCHED.has(name) && (typeof segment === 'string' || segment.test(name)))
    .sort((a, b) => compareText(a.name, b.name));
}

function listFolder(folder: string): Listing {
  // Missing, not a folder, or closed to us: in each case it shows no report.
  const entries = unlessThrown(() => fs.readdirSync(folder, { withFileTypes: true }));
  return new Map(entries?.map((entry) => [entry.name, entry]));
}

export function expandBraces(pattern: string): string[] {
  const [, before, choices, after] = /^(.*)\{([^{}]*)\}(.*)$/.exec(pattern) ?? [];
  return choices?.split(',').flatMap((choice) => expandBraces(`${before}${choice}${after}`)) ?? [pattern];
}

function toSegment(text: string): Segment {
  if (text === '**' || !isGlob(text)) return text;
  const source = text.replace(/\*+|\[!?[\w.-]+\]|\W/g, (token) => {
    if (token.startsWith('*')) return '.*';
    if (token === '?') return '.';
    return token.length > 1 ? token.replace('[!', '[^') : `\\${token}`;
  });
  // A range that runs backwards, such as [z-a], can only be meant as a name.
  return unlessThrown(() => new RegExp(`^${source}$`, 's')) ?? text;
}
