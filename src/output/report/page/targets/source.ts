// A target's source, with its gaps marked by sign as well as by colour.
import type { PageTarget } from '../../data.ts';
import { html } from '../dom.ts';
import { amount, empty } from '../parts.ts';

export const GAPS = {
  line: { sign: '✗', meaning: 'No test runs this line' },
  branch: { sign: '◐', meaning: 'A branch is never taken' },
  unnoticed: { sign: '?', meaning: 'A fault here goes unnoticed' },
};

export function sourceView({ source, lines: [first, last], name }: PageTarget): HTMLElement {
  if (source.length === 0) return empty('The page has no room for this source', '`heal targets PATH:SYMBOL` shows it.');
  const fold = (count: number): HTMLElement[] =>
    count > 0 ? [html('div', 'fold', `${amount(count, 'line')} not shown`)] : [];
  let next = first;
  const rows = source.flatMap(([line, text, gap]) => {
    const skipped = fold(line - next);
    next = line + 1;
    const sign = gap
      ? html('span', { class: 'sign', role: 'img', 'aria-label': GAPS[gap].meaning }, GAPS[gap].sign)
      : html('span', 'sign');
    return [
      ...skipped,
      html('div', gap ? `line gap-${gap}` : 'line', html('span', 'number', String(line)), sign, text),
    ];
  });
  const attributes = { class: 'source', tabindex: 0, role: 'group', 'aria-label': `Source of ${name}` };
  return html('div', attributes, html('div', {}, ...rows, ...fold(last + 1 - next)));
}
