// The title, the main figures, and what to know before trusting them.
import { sum } from 'd3-array';
import { share } from '../../../system/wording.ts';
import type { PageData } from '../data.ts';
import { type Child, button, html } from './dom.ts';
import { totalsIn } from './map/tree.ts';
import { type Links, amount, number, prose } from './parts.ts';

export function header({ name, head, commits, window }: PageData): HTMLElement {
  const history = head ? `${head.sha} · ${head.date} · ${amount(commits, 'commit')} in ${window}` : 'No commits yet';
  const title = html('h1', {}, name, ' ', html('span', {}, 'heal report'));
  return html('header', {}, html('div', {}, title, html('p', 'lead', history)), themeSwitch());
}

/** The page follows the system until this is pressed. */
function themeSwitch(): HTMLElement {
  const { style } = document.documentElement;
  const isDark = (): boolean =>
    style.colorScheme ? style.colorScheme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  return button('theme', () => (style.colorScheme = isDark() ? 'light' : 'dark'), 'Light / dark');
}

export function figures({ files, targets, moreTargets, drifts, skips, tests }: PageData, links: Links): HTMLElement {
  const { lines_hit, lines_found, branches_hit, branches_found } = totalsIn(files);
  const measured = files.filter(({ coverage }) => coverage).length;
  const ifMeasured = (text: string): string => (measured > 0 ? text : '–');
  const figure = (section: string, label: string, value: string, detail: string): HTMLElement => {
    const parts = [html('span', {}, label), html('b', {}, value), html('span', 'lead', detail)];
    const link = html('a', { href: `#${section}` }, ...parts);
    link.addEventListener('click', (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      links.jump({ kind: 'section', name: section });
    });
    return link;
  };
  const branches =
    branches_found > 0 ? `${share(branches_hit, branches_found)} of branches` : amount(lines_found, 'line');
  const scope = measured < files.length ? `in ${number(measured)} of ${amount(files.length, 'file')}` : branches;
  // Drift makes targets even where nothing is measured.
  const listed = targets.length > 0 ? `${number(targets.length)}${moreTargets ? '+' : ''}` : ifMeasured('0');
  return html(
    'nav',
    { class: 'figures', 'aria-label': 'Sections' },
    figure('map', 'Line coverage', ifMeasured(share(lines_hit, lines_found)), measured > 0 ? scope : 'not measured'),
    figure(
      'hotspots',
      'Hotspots',
      ifMeasured(number(files.filter(({ hotspot }) => hotspot).length)),
      'changed, undertested',
    ),
    figure('targets', 'Targets', listed, 'gaps worth a test'),
    figure('drift', 'Drifting pairs', number(drifts.length), 'tests left behind'),
    figure('skips', 'Skipped tests', number(sum(skips, ({ skipped }) => skipped)), `of ${amount(tests, 'test')}`),
  );
}

export function caveatList({ caveats }: PageData): Child {
  return caveats.length > 0 && html('ul', 'caveats', ...caveats.map((text) => html('li', {}, ...prose(text))));
}
