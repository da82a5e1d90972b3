import { share } from '../../../../system/wording.ts';
import { type Child, html } from '../dom.ts';
import { amount } from '../parts.ts';
import { COMMITS, RISK, type Shading, describeFile, highRiskIn, riskOf, shadeOf } from '../shading.ts';
import { NAME_WIDTH, type Tile } from './layout.ts';
import { type MapNode, totalsIn } from './tree.ts';

/** From this width, a folder has room to name its risk. */
const RISK_WIDTH = 220;

export function drawTile(tile: Tile, shading: Shading): HTMLElement {
  const { x, y, width, height } = tile;
  const element = html('div', classesOf(tile, shading), ...(tile.named ? labelsOf(tile, shading) : []));
  element.style.cssText = `left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
  return element;
}

function classesOf({ place: { file, files }, open, named, width, height }: Tile, shading: Shading): string {
  const classes = [
    'tile',
    open && 'open',
    open && named && 'titled',
    shadeOf(shading, files),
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
    hasRoomForFigure && html('span', 'figure', figureOf(place, shading, width)),
  ];
}

function figureOf({ file, files }: MapNode, shading: Shading, width: number): string {
  if (shading === COMMITS) return file ? amount(file.commits, 'commit') : '';
  const risk = shading === RISK && riskOf(files)?.toLowerCase();
  if (risk && files.every(({ aside }) => aside)) return risk;
  const { lines_hit, lines_found } = totalsIn(files);
  if (lines_found === 0) return 'unmeasured';
  const remark = file ? file.stale && 'stale' : width >= RISK_WIDTH && risk;
  return `${share(lines_hit, lines_found)}${remark ? ` · ${remark}` : ''}`;
}

export function describePlace({ file, files, path, lines }: MapNode): string[] {
  if (file) return describeFile(file);
  const { lines_hit, lines_found } = totalsIn(files);
  const covered = lines_found === 0 ? 'Unmeasured' : `${share(lines_hit, lines_found)} covered`;
  const high = highRiskIn(files).length;
  const risk = [riskOf(files), high > 0 && `${amount(high, 'file')} at high risk or above`].filter(Boolean).join(' · ');
  return [`${path}/`, `${covered} · ${amount(files.length, 'file')} · ${amount(lines, 'line')}`, risk].filter(Boolean);
}
