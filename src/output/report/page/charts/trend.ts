// Coverage over the recorded runs.
import { pairs } from 'd3-array';
import type { CoverageTotals } from '../../../../coverage/file-coverage.ts';
import { share } from '../../../../system/wording.ts';
import type { PageData, PageRun } from '../../data.ts';
import { type Child, html, onWidth, show, svg } from '../dom.ts';
import { totalsIn } from '../map/tree.ts';
import { amount, card, empty, growingList, legend, prose } from '../parts.ts';
import { withTooltip } from '../tooltip.ts';
import { type Plot, plot } from './plot.ts';

const TITLE = 'Trend';
/** When the number of measured lines moves by more than this share, a rise or fall says little. */
const COMPARABLE_WITHIN = 0.05;
/** The room that `2024-03-01 14:05` needs under the axis. */
const DATE_WIDTH = 116;

export function trendSection({ runs, files }: PageData): HTMLElement {
  const section = (...body: HTMLElement[]): HTMLElement =>
    card(
      'trend',
      TITLE,
      'Line coverage after each recorded run.',
      null,
      difference(runs.at(-1), totalsIn(files)),
      ...body,
    );
  const [first] = runs;
  if (!first) return section(empty('No recorded runs', 'Each `heal coverage` and `heal tests` adds a point here.'));
  if (runs.length === 1) {
    const advice = `It ran on ${dated(first)}. The next \`heal coverage\` or \`heal tests\` starts the line.`;
    return section(empty(`One run so far: ${covered(first.totals)}`, advice));
  }
  const chart = html('div', 'chart');
  const runOf = new WeakMap<Element, PageRun>();
  onWidth(chart, (width) => show(chart, draw(width, runs, runOf)));
  withTooltip(chart, (element) => {
    const run = runOf.get(element);
    return run && [covered(run.totals), dated(run), run.summary];
  });
  const row = (run: PageRun): HTMLElement =>
    html(
      'li',
      'row',
      html('div', {}, covered(run.totals), html('div', 'where', run.summary)),
      html('span', 'tally', dated(run)),
    );
  const key = legend([
    ['round', 'heal coverage'],
    ['square', 'heal tests'],
    ['dashes', 'Other lines were measured'],
  ]);
  const listed = html('details', 'runs', html('summary', {}, 'List the runs'), growingList(runs.toReversed(), 10, row));
  return section(chart, key, listed);
}

function dated({ time }: PageRun): string {
  return `${time} UTC`;
}

/** A run keeps the figure of its day, and the header has today's. */
function difference(last: PageRun | undefined, now: CoverageTotals): Child {
  if (!last || share(last.totals.lines_hit, last.totals.lines_found) === share(now.lines_hit, now.lines_found)) return;
  const today =
    now.lines_found > 0
      ? `The top of the page says ${covered(now)}: it counts today's files, in the latest report.`
      : 'The top of the page has no figure, since no report is left that covers these files.';
  const then = `The last run, on ${dated(last)}, measured ${covered(last.totals)}.`;
  return html('p', 'difference', ...prose(`${then} ${today} \`heal coverage\` records a new run.`));
}

function covered(totals: CoverageTotals): string {
  return `${share(totals.lines_hit, totals.lines_found)} of ${amount(totals.lines_found, 'line')}`;
}

function draw(width: number, runs: PageRun[], runOf: WeakMap<Element, PageRun>): SVGElement {
  const percents = runs.map(({ totals }) => (100 * totals.lines_hit) / totals.lines_found);
  const frame = plot(
    width,
    [Math.min(...percents) - 3, Math.max(...percents) + 3],
    TITLE,
    `${amount(runs.length, 'run')}, dated in UTC`,
  );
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
    const figure = share(run.totals.lines_hit, run.totals.lines_found);
    frame.element.append(svg('text', { class: 'value', x, y: Math.max(11, y - 12), 'text-anchor': anchor }, figure));
  }
  dateRuns(frame, points);
  return frame.element;
}

/** The first and the last, and as many between them as fit. */
function dateRuns(frame: Plot, points: { run: PageRun; x: number }[]): void {
  let free = frame.x(0) + DATE_WIDTH;
  for (const [at, { run, x }] of points.entries()) {
    if (at === 0 || at === points.length - 1) {
      frame.tick(x, run.time, at === 0 ? 'start' : 'end');
    } else if (x - DATE_WIDTH / 2 >= free && x + DATE_WIDTH / 2 <= frame.x(1) - DATE_WIDTH) {
      frame.tick(x, run.time);
      free = x + DATE_WIDTH / 2;
    }
  }
}
