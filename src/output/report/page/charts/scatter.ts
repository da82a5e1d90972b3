// Commits against coverage: one dot for each measured file.
import { max, min, rollup } from 'd3-array';
import type { PageData, PageFile } from '../../data.ts';
import { button, html, onWidth, show, svg } from '../dom.ts';
import { type Links, amount, card, empty, legend } from '../parts.ts';
import { COVERAGE, RISK, describeFile, riskiestFirst, shadeOf } from '../shading.ts';
import { withTooltip } from '../tooltip.ts';
import { type Point, leaderEnd, placeLabels, shortName } from './labels.ts';
import { type Plot, plot } from './plot.ts';

interface Dot extends Point {
  file: PageFile;
}

const TITLE = 'Commits against coverage';
const TICKS = [0, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000];

export function scatterSection(data: PageData, links: Links): HTMLElement {
  const files = riskiestFirst(data.files.filter(({ coverage, aside }) => coverage && !aside));
  const section = (...body: HTMLElement[]): HTMLElement =>
    card('hotspots', TITLE, 'Files to the lower right change most and are tested least.', null, ...body);
  if (files.length === 0) {
    return data.files.some(({ coverage }) => coverage)
      ? section(empty('Nothing to plot', 'Every measured file is set aside.'))
      : section(empty('Nothing is measured yet', '`heal coverage` measures every file.'));
  }
  if (!files.some(({ commits }) => commits > 0)) {
    const why = data.head ? `No measured file changed in ${data.window}.` : 'Commit, and look again.';
    return section(empty('No commits to plot', why));
  }
  const hot = files.filter(({ hotspot }) => hotspot);
  const notable = hot.length > 0 ? hot : files.filter((file) => RISK.valueOf(file)).slice(0, 4);
  const chart = html('div', 'chart');
  const fileOf = new WeakMap<Element, PageFile>();
  onWidth(chart, (width) => {
    const { frame, dotOf } = axes(width, files, data.window);
    // Of the dots that share a spot, the riskiest is drawn.
    const spots = rollup(
      files.map(dotOf),
      ([first]) => first as Dot,
      ({ x, y, file }) => `${x >> 1} ${y >> 1} ${file.hotspot}`,
    );
    const dots = [...spots.values()];
    for (const dot of dots.toReversed()) fileOf.set(frame.element.appendChild(mark(dot)), dot.file);
    show(chart, frame.element);
    const labelled = notable.slice(0, Math.floor(width / 45)).map(dotOf);
    for (const [label, file] of drawLabels(chart, frame, labelled, dots, links)) fileOf.set(label, file);
  });
  chart.addEventListener('click', ({ target }) => {
    const file = target instanceof SVGElement && fileOf.get(target);
    if (file) links.file(file.path);
  });
  withTooltip(chart, (element) => {
    const file = fileOf.get(element);
    return file && describeFile(file);
  });
  const others = amount(files.length - hot.length, 'other measured file');
  const key: [string, string][] = [
    ['diamond', amount(hot.length, 'hotspot')],
    ['round', others],
  ];
  if (files.some(({ stale }) => stale)) key.push(['round hollow', 'Stale']);
  return section(chart, legend(key));
}

/** Commits are spread by their square root, since most files have few. */
function axes(width: number, files: PageFile[], window: string): { frame: Plot; dotOf(file: PageFile): Dot } {
  const covered = (file: PageFile): number => 100 - (COVERAGE.valueOf(file) ?? 0);
  const frame = plot(width, [Math.min(80, min(files, covered) ?? 0), 100], TITLE, `Commits in ${window}`);
  const most = Math.max(5, max(files, ({ commits }) => commits) ?? 0);
  const x = (commits: number): number => frame.x(Math.sqrt(commits / most));
  let last = Infinity;
  for (const tick of [most, ...TICKS.filter((each) => each < most).reverse()]) {
    if (last - x(tick) >= 24) frame.tick((last = x(tick)), String(tick));
  }
  return { frame, dotOf: (file) => ({ file, x: x(file.commits), y: frame.y(covered(file)) }) };
}

function mark({ file, x, y }: Dot): SVGElement {
  const classes = `dot ${shadeOf(RISK, [file])}${file.stale ? ' stale' : ''}`;
  return file.hotspot
    ? svg('path', { class: `${classes} hot`, d: `M${x} ${y - 7}l7 7-7 7-7-7z` })
    : svg('circle', { class: classes, cx: x, cy: y, r: 4 });
}

/** The labels are put in the page first, so that the browser measures them in the reader's own font. */
function drawLabels(
  chart: HTMLElement,
  frame: Plot,
  labelled: Dot[],
  dots: Dot[],
  links: Links,
): [Element, PageFile][] {
  const paths = labelled.map(({ file }) => file.path);
  const labels = labelled.map((dot) => {
    const { path } = dot.file;
    const text = shortName(path, paths);
    return { ...dot, element: chart.appendChild(button('label', () => links.file(path), text)) };
  });
  const wanted = labels.map(({ x, y, element }) => ({
    x,
    y,
    width: element.offsetWidth + 1,
    height: element.offsetHeight + 1,
  }));
  const spots = placeLabels(wanted, frame.area, dots);
  return labels.map(({ x, y, element, file }, at) => {
    const spot = spots[at];
    element.hidden = !spot;
    if (spot) {
      element.style.translate = `${spot.x}px ${spot.y}px`;
      const { x: x2, y: y2 } = leaderEnd({ x, y }, spot);
      frame.element.prepend(svg('line', { class: 'leader', x1: x, y1: y, x2, y2 }));
    }
    return [element, file];
  });
}
