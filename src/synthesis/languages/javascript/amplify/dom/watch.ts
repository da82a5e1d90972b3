// Runs in the recorder. Reads the screen through the project's own Testing Library, so a test's query finds the same.
import type { ScreenElement, Sighting } from '../../../../amplify/recording.ts';
import { keyOf, NULL, OPAQUE, type Value } from '../../../../model/values.ts';
import { primitiveValue } from '../../executor/snapshot.ts';

interface DomElement {
  textContent: string | null;
  innerHTML: string;
  value?: string;
  checked?: boolean;
  contains(other: DomElement): boolean;
  closest(selector: string): DomElement | null;
  getAttribute(name: string): string | null;
}
interface PageWindow {
  location: { href: string };
  history: { replaceState(state: null, title: string, address?: string): void };
}
type Matcher = (label: string, element: DomElement) => boolean;

export interface Queries {
  queryAllByRole(role: string, options?: { name: Matcher }): DomElement[];
  queryAllByText(text: Matcher): DomElement[];
}

const ANNOUNCING = ['alert', 'status'];
const NAMED = 'heading dialog button link checkbox radio switch textbox combobox tab menuitem img'.split(' ');
const BUSY = /loading|aria-busy="true"|role="progressbar"/i;
const SETTLING = { stepMs: 20, calmSteps: 2, mostSteps: 40 };
const MAX_LABEL = 80;
const wait = setTimeout;

const markup = (): string => (globalThis as { document?: { body: DomElement } }).document?.body.innerHTML ?? '';

/** What shows once the page is calm. What differs from the first moment is late, and a test has to wait for it. */
export async function sightingsOn(screen: Queries): Promise<Sighting[]> {
  const [first, early] = [markup(), read(screen)];
  let last = first;
  for (let [step, calm] = [0, 0]; step < SETTLING.mostSteps && calm < SETTLING.calmSteps; step++) {
    await new Promise((resolve) => wait(resolve, SETTLING.stepMs));
    const now = markup();
    calm = now === last && !BUSY.test(now) ? calm + 1 : 0;
    last = now;
  }
  if (last === first) return early;
  const [late, known] = [read(screen), new Set(early.map(keyOf))];
  const gone = early.filter(
    ({ expression, element }) => !element?.aspect && !late.some((one) => one.expression === expression),
  );
  return [...late, ...gone.map((one) => ({ ...one, value: NULL }))].map((one) => ({
    ...one,
    isLate: !known.has(keyOf(one)),
  }));
}

function read(screen: Queries): Sighting[] {
  const found = new Map<string, Sighting>();
  const told: DomElement[] = [];
  const note = (element: ScreenElement, value: unknown): void => {
    const expression = keyOf(element);
    // A query that fits two elements throws.
    const seen: Value = found.has(expression) ? OPAQUE : (primitiveValue(value) ?? OPAQUE);
    if ((element.label?.length ?? 0) <= MAX_LABEL)
      found.set(expression, { sort: 'screen', expression, element, value: seen });
  };
  for (const role of ANNOUNCING) {
    for (const element of screen.queryAllByRole(role)) {
      const isOneText = element.textContent?.trim() && (element.innerHTML.match(/>[^<]+<|^[^<]+/g)?.length ?? 0) <= 1;
      if (isOneText) told.push((note({ role, aspect: 'text' }, element.textContent), element));
      note({ role }, true);
    }
  }
  for (const role of NAMED) {
    const name: Matcher = (label, element) => {
      if (!label || element.closest('[aria-hidden="true"], [hidden]')) return false;
      if (role !== 'dialog') told.push(element);
      note({ role, label }, true);
      for (const [aspect, value] of aspectsOf(role, element)) note({ role, label, aspect }, value);
      return false;
    };
    screen.queryAllByRole(role, { name });
  }
  const texts: [string, DomElement][] = [];
  screen.queryAllByText((label, element) => (label && texts.push([label, element]), false));
  const isFree = (element: DomElement): boolean => !told.some((outer) => outer.contains(element));
  const free = new Set(texts.filter(([, element]) => isFree(element)).map(([label]) => label));
  for (const [label] of texts) if (free.has(label)) note({ label }, true);
  return [...found.values()].sort((one, other) => +isDetail(one) - +isDetail(other));
}

const isDetail = ({ element }: Sighting): boolean =>
  (element?.label === undefined) !== (element?.aspect === 'text') || !!(element?.label && element.aspect);

function aspectsOf(role: string, element: DomElement): [NonNullable<ScreenElement['aspect']>, unknown][] {
  if (role === 'link') return [['href', element.getAttribute('href')]];
  if (role === 'button') return [['disabled', element.getAttribute('disabled') !== null]];
  if (role === 'textbox') return [['value', element.value]];
  const isChecked = element.checked ?? element.getAttribute('aria-checked') === 'true';
  return /^(checkbox|radio|switch)$/.test(role) ? [['checked', isChecked]] : [];
}

/** A page that navigates would start the next candidate somewhere else. Gives the function that goes back. */
export function holdAddress(): () => void {
  const { location, history } = globalThis as Partial<PageWindow>;
  const address = location?.href;
  return () => history?.replaceState(null, '', address);
}

/** An error boundary turns a crash into a page, and React then only logs it. Gives the function that ends the watch. */
export function watchLog(onCrash: () => void): () => void {
  const log = globalThis.console;
  const original = log.error;
  log.error = (...parts: unknown[]): void => {
    if (
      parts.some((part) =>
        /The above error occurred|Uncaught \[|caught the following error|ErrorBoundary/.test(String(part)),
      )
    )
      onCrash();
  };
  return () => void (log.error = original);
}
