import type { PageData } from '../../data.ts';
import type { PageAddress } from '../address.ts';
import { button, html, show } from '../dom.ts';
import { type Links, card, empty, legend } from '../parts.ts';
import { COMMITS, COVERAGE, RISK, type Shading } from '../shading.ts';
import { inspect } from './inspector.ts';
import { type MapNode, placeAt, trailTo, treeOf } from './tree.ts';
import { type MapView, treemap } from './treemap.ts';

const TITLE = 'Where the risk is';

type Paths = [folder: string, selected: string];

interface MapSection {
  element: HTMLElement;
  has(path: string): boolean;
  reveal: (path: string) => void;
  view(): Paths;
  restore(view: Paths): void;
}

export function mapSection(data: PageData, links: Links): MapSection {
  const root = treeOf(data.name, data.files);
  const shading = data.commits > 0 && !data.files.some(({ coverage }) => coverage) ? COMMITS : RISK;
  const view: MapView = { folder: root, selected: root, shading };
  const map = treemap(view, go);
  const trail = html('nav', { class: 'trail', 'aria-label': 'Folders' });
  const [key, inspector] = [html('div'), html('div', 'inspector')];
  const choices = [RISK, COVERAGE, COMMITS].map((each) => button({}, () => change({ shading: each }), each.name));
  const tools = html('div', { class: 'choices', role: 'group', 'aria-label': 'Colour by' }, ...choices);
  const body = html('div', 'map-body', html('div', {}, trail, map.element, key), inspector);
  const advice = empty('No source files', 'heal reads tracked files. `git add` yours, and run `heal report` again.');
  const element = data.files.length > 0 ? card('map', TITLE, '', tools, body) : card('map', TITLE, '', null, advice);

  function change(changes: Partial<MapView>): void {
    if (data.files.length === 0) return;
    const { folder, selected, shading } = Object.assign(view, changes);
    show(element.querySelector('.lead') as Element, `Sized by lines, and coloured by ${shading.meaning}.`);
    for (const choice of choices) choice.setAttribute('aria-pressed', String(choice.textContent === shading.name));
    show(trail, ...trailTo(folder).map((place) => button({}, () => go(place, place), place.name)));
    show(key, legendOf(shading, data));
    show(inspector, ...inspect(selected, data, links));
    if (element.isConnected) map.update();
  }

  /** On a narrow screen the panel lies under the map, out of sight. */
  const isStacked = (): boolean => inspector.offsetTop > map.element.offsetTop;

  function enter(folder: MapNode, selected: MapNode, wantsDetails: boolean): void {
    change({ folder, selected });
    map.element.focus({ preventScroll: true });
    if (wantsDetails && isStacked()) inspector.scrollIntoView({ block: 'nearest' });
  }

  function go(folder: MapNode, selected: MapNode, wantsDetails = false): void {
    const address: PageAddress = selected.parent
      ? { kind: 'map', name: selected.path }
      : { kind: 'section', name: 'map' };
    const move = (): void => enter(folder, selected, wantsDetails);
    if (folder !== view.folder || (wantsDetails && isStacked())) return links.jump(address, move);
    move();
    links.amend(address);
  }

  change({});
  return {
    element,
    has: (path) => placeAt(root, path) !== undefined,
    reveal(path) {
      const place = placeAt(root, path);
      element.scrollIntoView();
      if (place) enter(place.file ? (place.parent ?? root) : place, place, Boolean(place.file));
    },
    view: () => [view.folder.path, view.selected.path],
    restore(paths) {
      const [folder = root, selected = folder] = paths.map((path) => placeAt(root, path));
      change({ folder, selected });
    },
  };
}

function legendOf(shading: Shading, { files }: PageData): HTMLElement {
  const entries = shading.labels.map((label, shade): [string, string] => [`shade-${shade}`, label]);
  if (shading === RISK && files.some(({ aside }) => aside)) entries.push(['aside', 'Set aside']);
  if (shading !== COMMITS) entries.push(['unmeasured', 'Unmeasured'], ['shade-0 stale', 'Stale']);
  return legend([...entries, ['diamond', 'Hotspot']]);
}
