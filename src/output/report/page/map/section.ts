import type { PageData } from '../../data.ts';
import { button, html, show } from '../dom.ts';
import { type Links, card, empty, legend } from '../parts.ts';
import { COMMITS, COVERAGE, RISK, type Shading } from '../shading.ts';
import { inspect } from './inspector.ts';
import { type Place, placeAt, trailTo, treeOf } from './tree.ts';
import { type MapView, treemap } from './treemap.ts';

const TITLE = 'Where the risk is';

export function mapSection(data: PageData, links: Links): { element: HTMLElement; reveal(path: string): void } {
  if (data.files.length === 0) {
    const advice = empty('No source files', 'heal reads tracked files. `git add` yours, and run `heal report` again.');
    return { element: card('map', TITLE, '', null, advice), reveal: () => undefined };
  }
  const root = treeOf(data.name, data.files);
  const shading = data.commits > 0 && !data.files.some(({ coverage }) => coverage) ? COMMITS : RISK;
  const view: MapView = { folder: root, selected: root, shading };
  const map = treemap(view, (folder, selected) => change({ folder, selected }));
  const trail = html('nav', { class: 'trail', 'aria-label': 'Folders' });
  const [key, inspector] = [html('div'), html('div', 'inspector')];
  const choices = [RISK, COVERAGE, COMMITS].map((each) => button({}, () => change({ shading: each }), each.name));
  const tools = html('div', { class: 'choices', role: 'group', 'aria-label': 'Colour by' }, ...choices);
  const body = html('div', 'map-body', html('div', {}, trail, map.element, key), inspector);
  const element = card('map', TITLE, '', tools, body);

  function change(changes: Partial<MapView>): void {
    const { folder, selected, shading } = Object.assign(view, changes);
    show(element.querySelector('.lead') as Element, `Sized by lines, and coloured by ${shading.meaning}.`);
    for (const choice of choices) choice.setAttribute('aria-pressed', String(choice.textContent === shading.name));
    show(trail, ...trailTo(folder).map((place) => button({}, () => enter(place, place), place.name)));
    show(key, legendOf(shading));
    show(inspector, ...inspect(selected, data, links));
    if (element.isConnected) map.update();
  }

  function enter(folder: Place, selected: Place): void {
    change({ folder, selected });
    map.element.focus({ preventScroll: true });
  }

  change({});
  return {
    element,
    reveal(path) {
      const place = placeAt(root, path);
      if (!place) return;
      enter(place.parent ?? root, place);
      element.scrollIntoView();
    },
  };
}

function legendOf(shading: Shading): HTMLElement {
  const shades = shading.labels.map((label, shade): [string, string] => [`shade-${shade}`, label]);
  if (shading === COMMITS) return legend([...shades, ['diamond', 'Hotspot']]);
  return legend([...shades, ['unmeasured', 'Unmeasured'], ['shade-0 stale', 'Stale'], ['diamond', 'Hotspot']]);
}
