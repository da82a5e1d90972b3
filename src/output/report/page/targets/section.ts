import type { PageData, PageTarget } from '../../data.ts';
import type { PageAddress } from '../address.ts';
import { html, show } from '../dom.ts';
import { type Links, amount, card, empty, growingList, number, prose } from '../parts.ts';
import { SIGNALS, targetRow } from './row.ts';
import { search } from './search.ts';
import { setAsideList } from './set-aside.ts';

const TITLE = 'What to test next';
const SHOWN_AT_FIRST = 10;

interface ListView {
  query: string;
  /** The names of the open targets, in the order of their opening. */
  open: string[];
  rows: number;
}

interface TargetsSection {
  element: HTMLElement;
  open: (name: string) => void;
  search: (query: string) => void;
  view(): ListView;
  restore(view: ListView): void;
}

export function targetsSection(data: PageData, links: Links): TargetsSection {
  const targets = data.targets.map((target) => ({ ...target, text: searchText(target) }));
  const setAside = data.setAside.map((aside) => ({ ...aside, text: `set aside\n${aside.reason}` }));
  const paths = [...new Set([...data.files.map(({ path }) => path), ...targets.map(({ file }) => file)])];
  const input = html('input', {
    type: 'search',
    placeholder: 'Search words, file.py:17 or name()',
    'aria-label': 'Search targets',
    'aria-keyshortcuts': '/',
    autocapitalize: 'none',
    hidden: targets.length + setAside.length === 0 || undefined,
  });
  const [count, results] = [html('p', { class: 'lead', role: 'status' }), html('div')];
  const aside = html('div');
  const element = card('targets', TITLE, 'Functions with a gap, best first.', input, results, count, aside);
  let open: string[] = [];

  /** Unless told which rows are open, it opens a lone match. */
  function list(query: string, opened?: string[], rows = SHOWN_AT_FIRST): void {
    if (input.value !== query) input.value = query;
    const isSearch = query.trim() !== '';
    // As one list, so that an exact match that is set aside beats a target that is only like it.
    const matches = search([...targets, ...setAside], query, paths);
    const found = matches.filter((match) => 'rank' in match);
    const foundAside = matches.filter((match) => 'reason' in match);
    open = (opened ?? (found.length === 1 ? found.map(({ name }) => name) : [])).filter((name) =>
      found.some((target) => target.name === name),
    );
    const shown = Math.max(rows, found.findLastIndex(({ name }) => open.includes(name)) + 3);
    const row = (target: PageTarget): HTMLElement =>
      targetRow(target, open.includes(target.name), (isOpen) => toggled(target.name, isOpen), links);
    show(results, found.length > 0 ? growingList(found, shown, row) : nothing(data, foundAside.length > 0));
    show(aside, setAsideList(foundAside, isSearch));
    const counted = `${isSearch ? `${number(found.length)} of ` : ''}${amount(targets.length, 'target')}.`;
    const rest = data.moreTargets ? ' `heal targets --all` lists any others.' : '';
    show(count, ...prose(targets.length > 0 ? counted + rest : ''));
  }

  function address(): PageAddress {
    const [name, query] = [open.at(-1), input.value.trim()];
    if (name !== undefined) return { kind: 'target', name };
    return query ? { kind: 'search', name: query } : { kind: 'section', name: element.id };
  }

  function toggled(name: string, isOpen: boolean): void {
    open = [...open.filter((other) => other !== name), ...(isOpen ? [name] : [])];
    links.amend(address());
  }

  input.addEventListener('input', () => {
    list(input.value);
    links.amend(address());
  });
  addEventListener('keydown', (event) => {
    if (event.key !== '/' || event.target === input || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    input.focus();
  });
  const first = targets.slice(0, 1).map(({ name }) => name);
  list('', first);
  const view = (): ListView => ({ query: input.value, open, rows: results.querySelectorAll('.target').length });
  return {
    element,
    open(name) {
      // A reload keeps the search that found it.
      list(open.includes(name) ? input.value : '', [name]);
      const summary = results.querySelector<HTMLElement>('details[open] summary');
      summary?.focus({ preventScroll: true });
      (summary ?? element).scrollIntoView();
    },
    search(query) {
      list(query);
      input.focus({ preventScroll: true });
      element.scrollIntoView();
    },
    view,
    restore(wanted) {
      if (JSON.stringify(wanted) !== JSON.stringify(view())) list(wanted.query, wanted.open, wanted.rows);
    },
  };
}

function nothing({ targets, files }: PageData, isSetAside: boolean): HTMLElement {
  if (targets.length > 0) {
    const advice = isSetAside
      ? 'What matches is set aside.'
      : 'Try part of a name or path, or a reason such as “security”.';
    return empty('No target matches', advice);
  }
  return files.some(({ coverage }) => coverage)
    ? empty('No targets', 'No measured function has a gap that is worth a test.')
    : empty('No targets yet', 'They come from a coverage report, and `heal coverage` makes one.');
}

function searchText({ label, why, stale }: PageTarget): string {
  return [label, ...why.flatMap(({ signal, text }) => [SIGNALS[signal], text]), stale ? 'stale' : ''].join('\n');
}
