import type { PageData, PageTarget } from '../../data.ts';
import { html, show } from '../dom.ts';
import { type Links, amount, card, empty, growingList, number, prose } from '../parts.ts';
import { SIGNALS, targetRow } from './row.ts';

const TITLE = 'What to test next';
const SHOWN_AT_FIRST = 10;

interface TargetsSection extends Pick<Links, 'target' | 'search'> {
  element: HTMLElement;
}

export function targetsSection(data: PageData, links: Links): TargetsSection {
  const { targets, moreTargets } = data;
  if (targets.length === 0) {
    const advice = data.files.some(({ coverage }) => coverage)
      ? empty('No targets', 'No measured function has a gap that is worth a test.')
      : empty('No targets yet', 'They come from a coverage report, and `heal coverage` makes one.');
    return { element: card('targets', TITLE, '', null, advice), target: () => undefined, search: () => undefined };
  }
  const entries = targets.map((target, at) => ({ target, rank: at + 1, text: searchText(target) }));
  const input = html('input', {
    type: 'search',
    placeholder: 'Search names, paths and reasons',
    'aria-label': 'Search targets',
    'aria-keyshortcuts': '/',
  });
  const [count, results] = [html('p', { class: 'lead', role: 'status' }), html('div')];
  const element = card('targets', TITLE, 'Functions with a gap, best first.', input, results, count);
  const rest = moreTargets ? ' `heal targets --all` lists any others.' : '';

  function list(query: string, opened?: PageTarget): void {
    const words = query.toLowerCase().split(/\s+/);
    const found = entries.filter(({ text }) => words.every((word) => text.includes(word)));
    const shown = Math.max(SHOWN_AT_FIRST, found.findIndex(({ target }) => target === opened) + 3);
    const rows = growingList(found, shown, ({ target, rank }) =>
      targetRow(target, rank, target === opened || found.length === 1, links),
    );
    show(
      results,
      found.length > 0
        ? rows
        : empty('No target matches', 'Try part of a name or path, or a reason such as “security”.'),
    );
    show(
      count,
      ...prose(`${query.trim() && `${number(found.length)} of `}${amount(targets.length, 'target')}.${rest}`),
    );
  }

  input.addEventListener('input', () => list(input.value));
  addEventListener('keydown', (event) => {
    if (event.key !== '/' || event.target === input || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    input.focus();
  });
  list('', targets[0]);
  return {
    element,
    target(name) {
      list(
        (input.value = ''),
        targets.find((target) => target.name === name),
      );
      const summary = results.querySelector<HTMLElement>('details[open] summary');
      summary?.focus({ preventScroll: true });
      (summary ?? element).scrollIntoView();
    },
    search(text) {
      list((input.value = text));
      input.focus({ preventScroll: true });
      element.scrollIntoView();
    },
  };
}

function searchText({ name, file, why, stale }: PageTarget): string {
  const reasons = why.flatMap(({ signal, text }) => [SIGNALS[signal], text]);
  return [name, `${file}:`, ...reasons, stale ? 'stale' : ''].join('\n').toLowerCase();
}
