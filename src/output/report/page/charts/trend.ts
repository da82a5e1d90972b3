// Coverage over the recorded runs.
import { pairs } from 'd3-array';
import { share } from '../../../../system/wording.ts';
import type { PageRun } from '../../data.ts';
import { html, onWidth, show, svg } from '../dom.ts';
import { amount, card, empty, growingList, legend } from '../parts.ts';
import { withTooltip } from '../tooltip.ts';
import { plot } from './plot.ts';

const TITLE = 'Trend';
/** When the number of measured lines moves by more than this share, a rise or fall says little. */
const COMPARABLE_WITHIN = 0.05;

export function trendSection(runs: PageRun[]): HTMLElement {
  const section = (...body: HTMLElement[]): HTMLElement =>
    card('trend', TITLE, 'Line coverage after each recorded run.', null, ...body);
  const [first] = runs;
  if (!first) return section(empty('No recorded runs', 'Each `heal coverage` and `heal tests` adds a point here.'));
  if (runs.length === 1) {
    return section(
      empty(`One run so far: ${covered(first)}`, 'The next `heal coverage` or `heal tests` starts the line.'),
    );
  }
  const chart = html('div', 'chart');
  const runOf = new WeakMap<Element, PageRun>();
  onWidth(chart, (width) => show(chart, draw(width, runs, runOf)));
  withTooltip(chart, (element) => {
    const run = runOf.get(element);
    return run && [covered(run), `${run.time} UTC`, run.summary];
  });
  const row = (run: PageRun): HTMLElement =>
    html(
      'li',
      'row',
      html('div', {}, covered(run), html('div', 'where', run.summary)),
      html('span', 'tally', run.time),
    );
  const key = legend([
    ['round', 'heal coverage'],
    ['square', 'heal tests'],
    ['dashes', 'Other lines were measured'],
  ]);
  const listed = html('details', 'runs', html('summary', {}, 'List the runs'), growingList(runs.toReversed(), 10, row));
  return section(chart, key, listed);
}

function covered({ totals }: PageRun): string {
  return `${share(totals.lines_hit, totals.lines_found)} of ${amount(totals.lines_found, 'line')}`;
}

function draw(width: number, runs: PageRun[], runOf: WeakMap<Element, PageRun>): SVGElement {
  const percents = runs.map(({ totals }) => (100 * totals.lines_hit) / totals.lines_found);
  const frame = plot(width, [Math.min(...percents) - 3, Math.max(...percents) + 3], TITLE, amount(runs.length, 'run'));
  const points = runs.map((run, at) => ({ run, x: frame.x(at / (runs.length - 1)), y: frame.y(percents[at] ?? 0) }));
  for (const [from, to] of pairs(points)) {
    const isAlike = Math.abs(to.run.totals.lines_found / from.run.totals.lines_found - 1) <= COMPARABLE_WITHIN;
    frame.element.append(
      svg('path', { class: isAlike ? 'step' : 'step unlike', d: `M${from.x} ${from.y}L${to.x} ${to.y}` }),
    );
  }
  for (const [at, { run, x, y }] of points.entries()) {
    const corner = run.kind === 'drain' ? 1 : 5;
    runOf.set(
      frame.element.appendChild(svg('rect', { class: 'run', x: x - 5, y: y - 5, width: 10, height: 10, rx: corner })),
      run,
    );
    const anchor = at === 0 ? 'start' : at === points.length - 1 ? 'end' : undefined;
    if (!anchor) continue;
    frame.tick(x, run.time, anchor);
    const figure = share(run.totals.lines_hit, run.totals.lines_found);
    frame.element.append(svg('text', { class: 'value', x, y: Math.max(11, y - 12), 'text-anchor': anchor }, figure));
  }
  return frame.element;
}
