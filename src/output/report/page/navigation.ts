// The browser's history. An entry's address names one thing, for a link. Its state holds the whole view, for Back.
import { type PageAddress, addressIn, hashOf } from './address.ts';

export interface Navigation {
  /** Makes a change that Back undoes. Without one, it goes to what the address names. */
  jump(address: PageAddress, change?: () => void): void;
  /** Has the address follow a change that is too small for Back. */
  amend(address: PageAddress): void;
}

export interface Navigable<View> {
  view(): View;
  restore(view: View): void;
  /** Opens what the address names, and brings it into view. */
  follow(address: PageAddress): void;
  /** Is told each new address. */
  arrived(address: PageAddress): void;
}

interface Entry<View> {
  view: View;
  scroll: number;
}

const SCROLL_REST_MS = 150;

export function navigate<View>(page: Navigable<View>): Navigation {
  const entry = (): Entry<View> => ({ view: page.view(), scroll: scrollY });
  const stored = (): Entry<View> | null => history.state as Entry<View> | null;

  function record(method: 'pushState' | 'replaceState', address?: PageAddress): void {
    try {
      history[method](entry(), '', address && hashOf(address));
    } catch {
      // Safari refuses over 100 changes in ten seconds, which a held key makes. The page goes on without them.
    }
  }

  /** On loading, a link wins over where the reader had scrolled to. */
  function arrive(isLoad: boolean): void {
    const [address, before] = [addressIn(location.hash), stored()];
    if (before) page.restore(before.view);
    page.arrived(address);
    if (before && !(isLoad && address.kind !== 'section')) scrollTo(0, before.scroll);
    else page.follow(address);
    record('replaceState');
  }

  // The browser would scroll before the view is back.
  history.scrollRestoration = 'manual';
  let resting: number | undefined;
  addEventListener('scroll', () => {
    clearTimeout(resting);
    resting = window.setTimeout(() => record('replaceState'), SCROLL_REST_MS);
  });
  addEventListener('popstate', () => arrive(false));
  arrive(true);
  return {
    jump(address, change = () => page.follow(address)) {
      const before = JSON.stringify(entry());
      record('replaceState');
      page.arrived(address);
      change();
      record(JSON.stringify(entry()) === before ? 'replaceState' : 'pushState', address);
    },
    amend(address) {
      page.arrived(address);
      record('replaceState', address);
    },
  };
}
