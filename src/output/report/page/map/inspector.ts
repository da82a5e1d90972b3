// The panel beside the map: the figures of the chosen file or folder, and its best targets.
import { fileNameOf } from '../../../../languages/paths/segments.ts';
import { share } from '../../../../system/wording.ts';
import type { PageData, PageFunction, PageTarget } from '../../data.ts';
import { type Child, button, html } from '../dom.ts';
import { type Links, amount, meter, number, prose, titleOf } from '../parts.ts';
import { RISK, highRiskIn, riskOf, shadeOf } from '../shading.ts';
import { type MapNode, totalsIn } from './tree.ts';

const LISTED = 6;

export function inspect(place: MapNode, data: PageData, links: Links): Child[] {
  const { file, files, path, parent } = place;
  const scope = file ? `${path}:` : parent ? `${path}/` : '';
  const isHere = (each: PageFunction): boolean => (file ? each.file === path : each.file.startsWith(scope));
  const [targets, setAside] = [data.targets.filter(isHere), data.setAside.filter(isHere)];
  const query = scope && `./${scope}`;
  const size = file ? `${amount(file.commits, 'commit')} in ${data.window}` : amount(files.length, 'file');
  const row = (target: PageTarget): HTMLElement =>
    html(
      'li',
      {},
      button(
        'pick',
        () => links.target(target.name),
        html('span', 'rank', String(target.rank)),
        html('span', 'symbol', titleOf(target)),
        html('span', 'where', file ? `lines ${target.lines.join('–')}` : target.file),
      ),
    );
  return [
    html('h3', {}, parent ? path : 'Whole repository'),
    html('p', 'lead', `${size} · ${amount(place.lines, 'line')}`),
    ...riskIn(place, links),
    file?.hotspot &&
      html(
        'p',
        'note',
        `◆ Hotspot: it changed ${file.commits > 1 ? `${number(file.commits)} times` : 'once'}, and tests miss part of it.`,
      ),
    file?.stale && html('p', 'note', 'Stale: it changed after these figures were measured.'),
    ...coverageOf(place),
    html('h4', {}, 'Test next'),
    targets.length > 0 ? html('ul', 'picks', ...targets.slice(0, LISTED).map(row)) : noTargets(place, data),
    targets.length > LISTED &&
      button('link', () => links.search(query), `See ${data.moreTargets ? 'these' : 'all'} ${number(targets.length)}`),
    !file?.aside &&
      setAside.length > 0 &&
      button('link', () => links.search(`${query} set aside`.trim()), `See ${number(setAside.length)} set aside`),
  ];
}

function riskIn({ file, files }: MapNode, links: Links): Child[] {
  const risk = riskOf(files);
  const high = file ? [] : highRiskIn(files);
  const [worst] = high;
  return [
    risk && html('p', 'risk', html('span', `swatch ${shadeOf(RISK, files)}`), risk),
    file?.aside && html('p', 'note', `${file.aside}.`),
    worst &&
      html(
        'p',
        'note',
        `${amount(high.length, 'file')} at high risk or above${high.length > 1 ? ', led by' : ':'} `,
        button('link', () => links.file(worst.path), fileNameOf(worst.path)),
      ),
  ];
}

function coverageOf({ files, file }: MapNode): Child[] {
  const totals = totalsIn(files);
  const unmeasured = files.filter(({ coverage }) => !coverage).length;
  const gauge = (label: string, hit: number, found: number): Child =>
    found > 0 &&
    html(
      'div',
      'gauge',
      html('span', {}, `${number(hit)} of ${number(found)} ${label}`),
      html('b', {}, share(hit, found)),
      meter(hit, found),
    );
  const unknown = file ? 'Unmeasured: no report mentions it.' : `${amount(unmeasured, 'file')} unmeasured.`;
  return [
    gauge('lines run', totals.lines_hit, totals.lines_found),
    gauge('branches taken', totals.branches_hit, totals.branches_found),
    unmeasured > 0 && html('p', 'note', unknown),
  ];
}

function noTargets({ files }: MapNode, { moreTargets, targets }: PageData): HTMLElement {
  const isAside = files.every(({ aside }) => aside);
  const text =
    !isAside && !files.some(({ coverage }) => coverage)
      ? 'No gap is known until `heal coverage` measures it.'
      : !isAside && moreTargets
        ? `None of the first ${targets.length} targets is here. \`heal targets PATH\` lists the rest.`
        : 'No gap here is worth a test.';
  return html('p', 'lead', ...prose(text));
}
