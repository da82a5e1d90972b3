import fs from 'node:fs';
import path from 'node:path';
import type { Checkout } from './checkout.ts';
import type { Spelling } from './spelling.ts';

/**
 * Gives a function that tries any of `spellings` against the report's folder and then those around it. A package's
 * `src/index.ts` that is untracked or deleted stays unmatched, though the root may have a `src/index.ts` too.
 */
export function relativeMatcher(
  checkout: Checkout,
  prefixes: string[],
  spellings: Spelling[],
): (spelling: Spelling) => string | undefined {
  const findFrom = (prefix: string, { path: file, ignoreCase }: Spelling): string | undefined =>
    checkout.find(file.startsWith('../') ? path.posix.join(prefix, file) : prefix + file, ignoreCase);
  const nearestMatching = (spelling: Spelling): string | undefined =>
    prefixes.find((prefix) => findFrom(prefix, spelling));
  const support = new Map<string | undefined, number>();
  for (const spelling of spellings) {
    const nearest = nearestMatching(spelling);
    support.set(nearest, (support.get(nearest) ?? 0) + 1);
  }
  const supportOf = (prefix: string): number => support.get(prefix) ?? 0;
  const start = prefixes.reduce((best, prefix) => (supportOf(prefix) > supportOf(best) ? prefix : best));

  return (spelling) => {
    // The usual case asks nothing of the disk.
    if (nearestMatching(spelling) === start) return findFrom(start, spelling);
    for (const prefix of prefixes) {
      const file = findFrom(prefix, spelling);
      if (file !== undefined) return file;
      const target = checkout.targetOf(prefix + spelling.path);
      if (target !== undefined) return checkout.find(target);
      const folder = path.posix.dirname(spelling.path);
      const belongsHere = prefix === start && supportOf(start) > 0;
      if (belongsHere && fs.existsSync(path.join(checkout.root, prefix, folder))) return undefined;
    }
    return undefined;
  };
}
