// The page's script. It runs in the browser, so this folder has a tsconfig of its own.
import type { PageData } from '../data.ts';
import { scatterSection } from './charts/scatter.ts';
import { trendSection } from './charts/trend.ts';
import { html } from './dom.ts';
import { caveatList, figures, header } from './header.ts';
import { mapSection } from './map/section.ts';
import type { Links } from './parts.ts';
import { targetsSection } from './targets/section.ts';
import { driftSection, skipsSection } from './upkeep.ts';

const data = JSON.parse(document.getElementById('data')?.textContent ?? '') as PageData;

const links: Links = {
  file: (path) => map.reveal(path),
  target: (name) => targets.target(name),
  search: (text) => targets.search(text),
};
const map = mapSection(data, links);
const targets = targetsSection(data, links);

function followAddress(): void {
  const name = new URLSearchParams(location.hash.slice(1)).get('target');
  if (name) links.target(name);
}

document.title = `${data.name} · heal report`;
document
  .getElementById('no-script')
  ?.replaceWith(
    header(data),
    html(
      'main',
      {},
      figures(data),
      caveatList(data),
      map.element,
      html('div', 'pair', scatterSection(data, links), trendSection(data.runs)),
      targets.element,
      html('div', 'pair', driftSection(data, links), skipsSection(data)),
    ),
  );
addEventListener('hashchange', followAddress);
followAddress();
