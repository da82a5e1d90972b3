// Where each tile of the map lies.
import { hierarchy, treemap, treemapSquarify } from 'd3-hierarchy';
import type { Box } from '../charts/labels.ts';
import type { MapNode } from './tree.ts';

export interface Tile extends Box {
  place: MapNode;
  /** A folder whose contents are drawn inside it. */
  open: boolean;
  /** Whether it has room for its name. */
  named: boolean;
}

const TITLE_HEIGHT = 20;
/** On a narrower tile, the name runs downwards. */
export const NAME_WIDTH = 44;
/** With fewer square pixels than this for each thing in it, a folder stays closed. That bounds the number of tiles. */
const LEAST_AREA = 36;

/** Outer tiles come before those inside them. */
export function layOut(folder: MapNode, { x, y, width, height }: Box): Tile[] {
  const level = hierarchy(folder, (place) => (place === folder ? place.children : undefined));
  const gap = (width * height) / folder.children.length < 600 ? 1 : 2;
  // A tiny file stays large enough to point at. That takes at most 3% from the others.
  const least = (0.03 * folder.lines) / folder.children.length;
  const placed = treemap<MapNode>()
    .tile(treemapSquarify.ratio(1.3))
    .size([width, height])
    .paddingInner(gap)
    .round(true)(level.sum((place) => (place === folder ? 0 : Math.max(least, place.lines))));
  return (placed.children ?? []).flatMap(({ data: place, x0, y0, x1, y1 }) => {
    const box = { x: x + x0, y: y + y0, width: x1 - x0, height: y1 - y0 };
    const titled = box.width >= 56 && box.height >= 3 * TITLE_HEIGHT;
    const [side, top] = titled ? [3, TITLE_HEIGHT] : [0, 0];
    const inner = { x: box.x + side, y: box.y + top, width: box.width - 2 * side, height: box.height - top - side };
    const open = !place.file && inner.width * inner.height >= LEAST_AREA * place.children.length;
    const named = open
      ? titled
      : Math.min(box.width, box.height) >= TITLE_HEIGHT && (box.width >= NAME_WIDTH || box.height >= 80);
    return [{ ...box, place, open, named }, ...(open ? layOut(place, inner) : [])];
  });
}

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The tile that a key leads to. Arrows go by direction, and Page Down and Page Up by size, which misses none. */
export function tileByKey(tiles: Tile[], from: Tile | undefined, key: string): Tile | undefined {
  const at = from ? tiles.indexOf(from) : -1;
  const bySize = { Home: 0, End: tiles.length - 1, PageDown: at + 1, PageUp: at - 1 }[key];
  if (bySize !== undefined) return tiles[bySize] ?? from;
  const arrow = ARROWS[key];
  if (!arrow) return undefined;
  if (!from) return tiles[0];
  const [dx, dy] = arrow;
  let best = { tile: from, cost: Infinity };
  for (const tile of tiles) {
    const across = tile.x + tile.width / 2 - (from.x + from.width / 2);
    const down = tile.y + tile.height / 2 - (from.y + from.height / 2);
    const apartX = Math.abs(across) - (tile.width + from.width) / 2;
    const apartY = Math.abs(down) - (tile.height + from.height) / 2;
    const [ahead, aside, offset] = dx ? [apartX, apartY, down] : [apartY, apartX, across];
    const cost = ahead + (aside < 0 ? 0 : 1000 + aside) + Math.abs(offset) / 1000;
    if (across * dx + down * dy > 0 && ahead >= 0 && cost < best.cost) best = { tile, cost };
  }
  return best.tile;
}
