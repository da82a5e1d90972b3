// The tiles of one folder, and what the pointer and the keys do on them.
import { html, onWidth } from '../dom.ts';
import type { Shading } from '../shading.ts';
import { withTooltip } from '../tooltip.ts';
import { type Tile, layOut, tileByKey } from './layout.ts';
import { describePlace, drawTile } from './tile.ts';
import type { MapNode } from './tree.ts';

export interface MapView {
  folder: MapNode;
  /** The folder itself, or something in it. */
  selected: MapNode;
  shading: Shading;
}

export interface Treemap {
  element: HTMLElement;
  update(): void;
}

const HELP = 'Map of the source files. Arrow keys move, Enter opens a folder, and Escape goes back.';

/** It reads `view`, and asks for changes through `go`. */
export function treemap(
  view: MapView,
  go: (folder: MapNode, selected: MapNode, wantsDetails?: boolean) => void,
): Treemap {
  const layer = html('div', { 'aria-hidden': true });
  const cursor = html('div', { class: 'cursor', hidden: true });
  const spoken = html('div', { class: 'unseen', 'aria-live': 'polite' });
  const attributes = { class: 'treemap', tabindex: 0, role: 'application', 'aria-label': HELP };
  const element = html('div', attributes, layer, cursor, spoken);
  let tiles = new Map<Element, Tile>();
  let drawn: Partial<MapView> & { width?: number } = {};

  function update(): void {
    const { folder, selected, shading } = view;
    const { clientWidth: width, clientHeight: height } = element;
    if (drawn.folder !== folder || drawn.shading !== shading || drawn.width !== width) {
      tiles = new Map(layOut(folder, { x: 0, y: 0, width, height }).map((tile) => [drawTile(tile, shading), tile]));
      layer.replaceChildren();
      for (const tile of tiles.keys()) layer.append(tile);
      drawn = { folder, shading, width };
    }
    const [marked] = [...tiles].find(([, { place }]) => place === selected) ?? [];
    cursor.hidden = !marked;
    cursor.style.cssText = (marked as HTMLElement | undefined)?.style.cssText ?? '';
    spoken.textContent = selected.parent ? describePlace(selected).join('. ') : '';
  }

  const tileAt = (target: EventTarget | null): Tile | undefined => tiles.get(target as Element);
  element.addEventListener('click', ({ target }) => {
    const tile = tileAt(target);
    if (!tile) return;
    const { place, named } = tile;
    // A file too small to be named is brought closer.
    go(place.file ? (named ? view.folder : (place.parent ?? view.folder)) : place, place, Boolean(place.file));
  });
  element.addEventListener('keydown', (event) => {
    const { folder, selected } = view;
    const level = [...tiles.values()].filter(({ place }) => place.parent === folder);
    const from = level.find(({ place }) => `${selected.path}/`.startsWith(`${place.path}/`));
    const next = tileByKey(level, from, event.key);
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (next) go(folder, next.place);
    else if (['Enter', ' '].includes(event.key))
      go(selected.file ? folder : selected, selected, Boolean(selected.file));
    else if (['Escape', 'Backspace'].includes(event.key)) go(folder.parent ?? folder, folder);
    else return;
    event.preventDefault();
  });
  withTooltip(element, (target) => {
    const tile = tileAt(target);
    return tile && describePlace(tile.place);
  });
  onWidth(element, update);
  return { element, update };
}
