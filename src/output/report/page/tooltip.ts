import { html, show } from './dom.ts';

const tip = html('div', { class: 'tooltip', 'aria-hidden': true, hidden: true });

/** `describe` gives the title and the other lines for what lies under the pointer. */
export function withTooltip(area: HTMLElement, describe: (element: Element) => string[] | undefined): void {
  const hide = (): void => void (tip.hidden = true);
  area.addEventListener('pointerleave', hide);
  area.addEventListener('click', hide);
  addEventListener('scroll', hide);
  addEventListener('keydown', hide);
  area.addEventListener('pointermove', ({ target, clientX, clientY, pointerType }) => {
    const [title, ...lines] = (pointerType !== 'touch' && describe(target as Element)) || [];
    tip.hidden = title === undefined;
    if (tip.hidden) return;
    if (!tip.isConnected) document.body.append(tip);
    show(tip, html('strong', {}, title), ...lines.map((line) => html('div', {}, line)));
    const left = Math.min(clientX + 14, document.documentElement.clientWidth - tip.offsetWidth - 8);
    const fitsBelow = clientY + tip.offsetHeight + 24 < innerHeight;
    tip.style.translate = `${Math.max(8, left)}px ${fitsBelow ? clientY + 16 : clientY - tip.offsetHeight - 10}px`;
  });
}
