// The page's script. It runs in the browser, so this folder has a tsconfig of its own.
import type { PageData } from '../data.ts';
import type { PageAddress } from './address.ts';
import { scatterSection } from './charts/scatter.ts';
import { trendSection } from './charts/trend.ts';
import { missingTarget, notice } from './dead-link.ts';
import { html } from './dom.ts';
import { caveatList, figures, header } from './header.ts';
import { mapSection } from './map/section.ts';
import { navigate } from './navigation.ts';
import type { Links } from './parts.ts';
import { targetsSection } from './targets/section.ts';
import { driftSection, skipsSection } from './upkeep.ts';

const data = JSON.parse(document.getElementById('data')?.textContent ?? '') as PageData;

const links: Links = {
  file: (name) => navigation.jump({ kind: 'map', name }),
  target: (name) => navigation.jump({ kind: 'target', name }),
  search: (name) => navigation.jump({ kind: 'search', name }),
  jump: (address, change) => navigation.jump(address, change),
  amend: (address) => navigation.amend(address),
};
const map = mapSection(data, links);
const targets = targetsSection(data, links);
const main = html(
  'main',
  {},
  figures(data, links),
  caveatList(data),
  map.element,
  html('div', 'pair', scatterSection(data, links), trendSection(data)),
  targets.element,
  html('div', 'pair', driftSection(data, links), skipsSection(data)),
);
document.title = `${data.name} · heal report`;
document.getElementById('no-script')?.replaceWith(header(data), main);

function follow({ kind, name }: PageAddress): void {
  const openers = { target: targets.open, search: targets.search, map: map.reveal, section: showSection };
  openers[kind](name);
}

function showSection(id: string): void {
  const section = document.getElementById(id);
  section?.focus({ preventScroll: true });
  (section ?? document.body).scrollIntoView();
}

function sayIfDead({ kind, name }: PageAddress): void {
  main.querySelector('.notice')?.remove();
  if (kind === 'target' && !data.targets.some((target) => target.name === name)) {
    targets.element.firstElementChild?.after(missingTarget(name, data, links));
  } else if (kind === 'map' && !map.has(name)) {
    map.element.firstElementChild?.after(notice(name, ', which is not on the map. It may have been moved or removed.'));
  } else if (kind === 'section' && name && !document.getElementById(name)) {
    main.prepend(notice(`#${name}`, ', which is not on this page.'));
  }
}

const navigation = navigate({
  view: () => ({ map: map.view(), targets: targets.view() }),
  restore(view) {
    map.restore(view.map);
    targets.restore(view.targets);
  },
  follow,
  arrived: sayIfDead,
});
