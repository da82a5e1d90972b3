// The frame that both charts share: percentages upwards, with a grid.
import { nice, ticks } from 'd3-array';
import { svg } from '../dom.ts';
import type { Box } from './labels.ts';

export interface Plot {
  element: SVGSVGElement;
  area: Box;
  /** From a share of the width, 0 to 1. */
  x(share: number): number;
  y(percent: number): number;
  /** Writes under the axis. */
  tick(x: number, text: string, anchor?: 'start' | 'middle' | 'end'): void;
}

const HEIGHT = 320;
const INSET = 14;

/** The vertical axis takes in `range`, widened to round numbers. */
export function plot(width: number, range: [number, number], title: string, axis: string): Plot {
  const area = { x: 40, y: 2, width: width - 42, height: HEIGHT - 44 };
  const [low, high] = nice(Math.max(0, range[0]), Math.min(100, range[1]), 5);
  const y = (percent: number): number => area.y + INSET + ((area.height - 2 * INSET) * (high - percent)) / (high - low);
  const element = svg(
    'svg',
    { width, height: HEIGHT, role: 'group', 'aria-label': title },
    ...ticks(low, high, 5).flatMap((percent) => [
      svg('line', { class: 'grid', x1: area.x, x2: width, y1: y(percent), y2: y(percent) }),
      svg('text', { x: area.x - 6, y: y(percent) + 4, 'text-anchor': 'end' }, `${percent}%`),
    ]),
    svg('text', { x: area.x + area.width / 2, y: HEIGHT - 6, 'text-anchor': 'middle' }, axis),
  );
  return {
    element,
    area,
    x: (share) => area.x + INSET + share * (area.width - 2 * INSET),
    y,
    tick: (x, text, anchor = 'middle') =>
      element.append(svg('text', { x, y: HEIGHT - 28, 'text-anchor': anchor }, text)),
  };
}
