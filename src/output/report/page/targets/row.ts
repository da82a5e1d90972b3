// One target: a line that opens into its reasons, its command and its source.
import type { Reason } from '../../../../targets/target.ts';
import type { PageTarget } from '../../data.ts';
import { button, html, show } from '../dom.ts';
import { type Links, amount, titleOf } from '../parts.ts';
import { GAPS, sourceView } from './source.ts';

export const SIGNALS: Record<Reason['signal'], string> = {
  hotspot: 'hotspot',
  changed: 'changed',
  drift: 'drift',
  branches: 'untested paths',
  error_path: 'error path',
  security: 'security',
  money: 'money',
  past_bugs: 'past fixes',
  skipped_test: 'test not run',
  unguarded_fix: 'unguarded fix',
  survivor: 'survivor',
  condition: 'idle condition',
  skipped: 'skipped',
  unwritten: 'unwritten',
};

export function targetRow(
  target: PageTarget,
  isOpen: boolean,
  onToggle: (isOpen: boolean) => void,
  links: Links,
): HTMLElement {
  const { rank, label, symbol, file, lines, why, neverRun, partlyRun, unnoticed, stale } = target;
  const gaps = [
    neverRun > 0 && `${amount(neverRun, 'line')} never run`,
    partlyRun > 0 && `${neverRun > 0 ? partlyRun : amount(partlyRun, 'line')} partly run`,
    unnoticed > 0 && `${amount(unnoticed, 'line')} unchecked`,
  ];
  const tags = [...new Set(why.filter(({ signal }) => signal !== 'branches').map(({ signal }) => signal))];
  const summary = html(
    'summary',
    {},
    html('span', 'rank', String(rank)),
    html(
      'span',
      'title',
      html('span', 'symbol', titleOf(target)),
      label !== undefined && html('span', 'where', symbol),
      html('span', 'where', `${file}:${lines[0]}`),
    ),
    html(
      'span',
      'tags',
      ...tags.map((signal) => html('span', `tag ${signal}`, SIGNALS[signal])),
      stale && html('span', 'tag', 'stale'),
    ),
    html('span', 'tally', gaps.filter(Boolean).join(' · ')),
  );
  const details = html('details', 'target', summary);
  const fill = (): void => void (details.childElementCount === 1 && details.append(body(target, links)));
  summary.addEventListener('click', () => {
    fill();
    onToggle(!details.open);
  });
  details.open = isOpen;
  if (isOpen) fill();
  return html('li', {}, details);
}

function body(target: PageTarget, links: Links): HTMLElement {
  const { why, file, testFile, command, stale, neverRun, partlyRun, unnoticed } = target;
  const key = (gap: keyof typeof GAPS, count: number): HTMLElement | false =>
    count > 0 &&
    html('li', `gap-${gap}`, html('span', 'sign', GAPS[gap].sign), `${GAPS[gap].meaning} (${amount(count, 'line')})`);
  const about = html(
    'div',
    {},
    html('h3', {}, 'Why'),
    html('ul', 'reasons', ...why.map(({ text }) => html('li', {}, text))),
    stale && html('p', 'note', 'Stale: the file changed after it was measured, so new lines are unmarked.'),
    html('h3', {}, 'Write its tests'),
    copyable(command),
    html('p', 'lead', `They belong in ${testFile}.`),
    button('link', () => links.file(file), 'Show on the map'),
  );
  const code = html(
    'div',
    {},
    sourceView(target),
    html('ul', 'legend', key('line', neverRun), key('branch', partlyRun), key('unnoticed', unnoticed)),
  );
  return html('div', 'target-body', about, code);
}

function copyable(command: string): HTMLElement {
  const code = html('code', {}, command);
  const copy = button({ 'aria-live': 'polite' }, () => void toClipboard(), 'Copy');
  async function toClipboard(): Promise<void> {
    try {
      await navigator.clipboard.writeText(command);
      show(copy, 'Copied');
    } catch {
      // A page served over plain HTTP has no clipboard.
      getSelection()?.selectAllChildren(code);
      show(copy, 'Selected');
    }
    setTimeout(() => show(copy, 'Copy'), 2000);
  }
  return html('div', 'command', code, copy);
}
