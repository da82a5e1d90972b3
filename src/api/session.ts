import { KeptCopy } from '../verify/proof/written/kept-copy.ts';

/** What calls hand on to each other, so that the next is quicker. Calls that share one must not overlap in running code. */
export interface Session {
  copy: KeptCopy;
  /** Ends its processes and removes its folders. */
  close(): Promise<void>;
}

export function openSession(): Session {
  const copy = new KeptCopy();
  return { copy, close: () => copy.close() };
}
