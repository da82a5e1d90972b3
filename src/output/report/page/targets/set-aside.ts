// The code that is no target, each with its reason.
import type { PageAside } from '../../data.ts';
import { html } from '../dom.ts';
import { growingList, number } from '../parts.ts';

const SHOWN_AT_FIRST = 10;

export function setAsideList(found: PageAside[], isOpen: boolean): HTMLElement | false {
  const row = ({ name, reason }: PageAside): HTMLElement =>
    html('li', 'row', html('div', {}, html('div', 'symbol', name), html('div', 'where', reason)));
  return (
    found.length > 0 &&
    html(
      'details',
      { class: 'set-aside', open: isOpen || undefined },
      html('summary', {}, `Set aside: ${number(found.length)}`),
      growingList(found, SHOWN_AT_FIRST, row),
    )
  );
}
