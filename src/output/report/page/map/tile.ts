import { share } from '../../../../system/wording.ts';
import { type Child, html } from '../dom.ts';
import { amount } from '../parts.ts';
import { COMMITS, type Shading, describeFile, shadeOf } from '../shading.ts';
import { NAME_WIDTH, type Tile } from './layout.ts';
import { type Place, totalsIn } from './tree.ts';

export function drawTile(tile: Tile, shading: Shading): HTMLElement {
  const { x, y, width, height } = tile;
  const element = html('div', classesOf(tile, shading), ...(tile.named ? labelsOf(tile, shading) : []));
  element.style.cssText = `left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
  return element;
}

function classesOf({ place: { file, files }, open, named, width, height }: Tile, shading: Shading): string {
  const classes = [
    'tile',
    open ? 'open' : shadeOf(shading, files),
    !open && shading !== COMMITS && files.every(({ stale }) => stale) && 'stale',
    named && width < NAME_WIDTH && 'upright',
    file?.hotspot && Math.min(width, height) >= 12 && 'hot',
  ];
  return classes.filter(Boolean).join(' ');
}

function labelsOf({ place, open, width, height }: Tile, shading: Shading): Child[] {
  const hasRoomForFigure = open ? width >= 150 : height >= 38 && width >= 52;
  return [
    html('span', 'name', place.file ? place.name : `${place.name}/`),
    hasRoomForFigure && html('span', 'figure', figureOf(place, shading)),
  ];
}

function figureOf({ file, files }: Place, shading: Shading): string {
  if (shading === COMMITS) return file ? amount(file.commits, 'commit') : '';
  const { lines_hit, lines_found } = totalsIn(files);
  return lines_found === 0 ? 'unmeasured' : `${share(lines_hit, lines_found)}${file?.stale ? ' · stale' : ''}`;
}

export function describePlace({ file, files, path, lines }: Place): string[] {
  if (file) return describeFile(file);
  const { lines_hit, lines_found } = totalsIn(files);
  const covered = lines_found === 0 ? 'Unmeasured' : `${share(lines_hit, lines_found)} covered`;
  return [`${path}/`, `${covered} · ${amount(files.length, 'file')} · ${amount(lines, 'line')}`];
}
