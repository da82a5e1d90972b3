import { group } from 'd3-array';
import { type CoverageTotals, sumOfTotals } from '../../../../coverage/file-coverage.ts';
import type { PageFile } from '../../data.ts';

/** A file or a folder. */
export interface MapNode {
  /** Folders that hold only one folder are joined: `src/main/java`. */
  name: string;
  path: string;
  parent: MapNode | undefined;
  children: MapNode[];
  /** Every file at or below it. */
  files: PageFile[];
  lines: number;
  /** Set when it is a file. */
  file?: PageFile;
}

export function treeOf(name: string, files: PageFile[]): MapNode {
  return folder(undefined, name, '', files);
}

/** `prefix` is the folder's path with its last slash. */
function folder(parent: MapNode | undefined, name: string, prefix: string, files: PageFile[]): MapNode {
  const groups = group(files, ({ path }) =>
    path.slice(prefix.length, path.indexOf('/', prefix.length) + 1 || undefined),
  );
  const [only] = groups.size === 1 ? groups.keys() : [];
  if (only?.endsWith('/')) return folder(parent, `${name}/${only.slice(0, -1)}`, prefix + only, files);
  const place: MapNode = { name, path: prefix.slice(0, -1), parent, children: [], files, lines: 0 };
  for (const [part, held] of groups) {
    const file = held[0] as PageFile;
    const child = part.endsWith('/')
      ? folder(place, part.slice(0, -1), prefix + part, held)
      : { name: part, path: file.path, parent: place, children: [], files: held, lines: Math.max(1, file.lines), file };
    place.children.push(child);
    place.lines += child.lines;
  }
  place.children.sort((a, b) => b.lines - a.lines);
  return place;
}

/** A folder that was joined to the one inside it is found by its own path too. */
export function placeAt(place: MapNode, path: string): MapNode | undefined {
  if (`${place.path}/`.startsWith(`${path}/`)) return place;
  const next = place.children.find(
    (child) => `${path}/`.startsWith(`${child.path}/`) || child.path.startsWith(`${path}/`),
  );
  return next && placeAt(next, path);
}

/** From the root down to the place itself. */
export function trailTo(place: MapNode): MapNode[] {
  return place.parent ? [...trailTo(place.parent), place] : [place];
}

export function totalsIn(files: PageFile[]): CoverageTotals {
  return sumOfTotals(files.flatMap(({ coverage }) => coverage ?? []));
}
