// Pieces that several sections share.
import { fileNameOf } from '../../../languages/paths/segments.ts';
import type { PageTarget } from '../data.ts';
import { type Child, button, html, show } from './dom.ts';
import type { Navigation } from './navigation.ts';

/** How one section sends the reader to another. */
export interface Links extends Navigation {
  file(path: string): void;
  target(name: string): void;
  search(text: string): void;
}

export function card(id: string, title: string, lead: string, tools: Child, ...body: Child[]): HTMLElement {
  const heading = html('div', {}, html('h2', { id: `${id}-title` }, title), html('p', 'lead', lead));
  const attributes = { id, class: 'card', tabindex: -1, 'aria-labelledby': `${id}-title` };
  return html('section', attributes, html('div', 'card-head', heading, tools), ...body);
}

/** Sets what is in backticks as code. */
export function prose(text: string): Child[] {
  return text.split(/`([^`]+)`/).map((part, at) => (at % 2 === 1 ? html('code', {}, part) : part));
}

export function empty(title: string, advice: string): HTMLElement {
  return html('div', 'empty', html('strong', {}, title), html('p', {}, ...prose(advice)));
}

export function number(value: number): string {
  return value.toLocaleString('en-US');
}

export function amount(count: number, noun: string): string {
  return `${number(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function titleOf({ label, symbol, file }: PageTarget): string {
  return label ?? symbol ?? fileNameOf(file);
}

export function meter(part: number, whole: number): HTMLElement {
  const fill = html('span');
  fill.style.width = `${(100 * part) / Math.max(1, whole)}%`;
  return html('span', 'meter', fill);
}

export function legend(entries: [classes: string, label: string][]): HTMLElement {
  const items = entries.map(([classes, label]) => html('li', {}, html('span', `swatch ${classes}`), label));
  return html('ul', { class: 'legend', 'aria-label': 'Legend' }, ...items);
}

/** A list that draws its first rows, and more on request. */
export function growingList<Item>(items: Item[], first: number, row: (item: Item) => HTMLElement): HTMLElement {
  const list = html('ul', 'rows');
  const more = button('more', () => grow(50)?.querySelector<HTMLElement>('summary, button')?.focus());
  function grow(count: number): HTMLElement | undefined {
    const rows = items.slice(list.childElementCount, list.childElementCount + count).map(row);
    list.append(...rows);
    const left = items.length - list.childElementCount;
    more.hidden = left === 0;
    show(more, left > 50 ? `Show 50 more of ${number(left)}` : `Show ${left} more`);
    return rows[0];
  }
  grow(first);
  return html('div', {}, list, more);
}
