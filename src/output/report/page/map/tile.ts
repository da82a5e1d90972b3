import { share } from '../../../../system/wording.ts';
import { html } from '../dom.ts';
import { amount } from '../parts.ts';
import { COMMITS, type Shading, describeFile, shadeOf } from '../shading.ts';
import { NAME_WIDTH, type Tile } from './layout.ts';
import { type Place, totalsIn } from './tree.ts';

export function drawTile({ place, open, named, x, y, width, height }: Tile, shading: Shading): HTMLElement {
  const { file, files, name } = place;
  const classes = [
    'tile',
    open ? 'open' : shadeOf(shading, files),
    !open && shading !== COMMITS && files.every(({ stale }) => stale) && 'stale',
    named && width < NAME_WIDTH && 'upright',
    file?.hotspot && Math.min(width, height) >= 12 && 'hot',
  ];
  const element = html(
    'div',
    classes.filter(Boolean).join(' '),
    named && html('span', 'name', file ? name : `${name}/`),
    named && (open ? width >= 150 : height >= 38 && width >= 52) && html('span', 'figure', figureOf(place, shading)),
  );
  element.style.cssText = `left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
  return element;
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
