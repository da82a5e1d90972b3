// The panel beside the map: the figures of the chosen file or folder, and its best targets.
import { share } from '../../../../system/wording.ts';
import type { PageData, PageTarget } from '../../data.ts';
import { type Child, button, html } from '../dom.ts';
import { type Links, amount, baseName, meter, number, prose } from '../parts.ts';
import { type Place, totalsIn } from './tree.ts';

const LISTED = 6;

export function inspect(place: Place, data: PageData, links: Links): Child[] {
  const { file, files, path, parent } = place;
  const scope = file ? `${path}:` : parent ? `${path}/` : '';
  const targets = data.targets.filter((target) => (file ? target.file === path : target.file.startsWith(scope)));
  const size = file ? `${amount(file.commits, 'commit')} in ${data.window}` : amount(files.length, 'file');
  const row = (target: PageTarget): HTMLElement =>
    html(
      'li',
      {},
      button(
        'pick',
        () => links.target(target.name),
        html('span', 'rank', String(data.targets.indexOf(target) + 1)),
        html('span', 'symbol', target.symbol ?? baseName(target.file)),
        html('span', 'where', file ? `lines ${target.lines.join('–')}` : target.file),
      ),
    );
  return [
    html('h3', {}, parent ? path : 'Whole repository'),
    html('p', 'lead', `${size} · ${amount(place.lines, 'line')}`),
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
      button('link', () => links.search(scope), `See ${data.moreTargets ? 'these' : 'all'} ${number(targets.length)}`),
  ];
}

function coverageOf({ files, file }: Place): Child[] {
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

function noTargets({ files }: Place, { moreTargets, targets }: PageData): HTMLElement {
  const text = !files.some(({ coverage }) => coverage)
    ? 'No gap is known until `heal coverage` measures it.'
    : moreTargets
      ? `None of the first ${targets.length} targets is here. \`heal targets PATH\` lists the rest.`
      : 'No gap here is worth a test.';
  return html('p', 'lead', ...prose(text));
}
