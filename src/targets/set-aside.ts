import type { FileCoverage } from '../coverage/file-coverage.ts';
import type { Traits } from '../languages/traits/find-traits.ts';
import { gapLines, withoutForeign } from './gaps.ts';

/** Why a function with this coverage is not worth a test, if it is not. */
export function reasonToSetAside(symbol: string, coverage: FileCoverage, traits: Traits): string | undefined {
  if (traits.deprecated.includes(symbol)) return 'It is deprecated';
  const isAmong = (outer: string[] = []): boolean => outer.some((name) => `${symbol}.`.startsWith(`${name}.`));
  if (isAmong(traits.uncalled)) return 'Nothing calls it: no other code in the repository has its name';
  if (isAmong(traits.startUp)) return 'It is start-up code: it wires the program up and starts it';
  if (traits.polyfills.includes(symbol) && coverage.hitLines.length === 0) {
    return 'It is a fallback for an import that works here';
  }
  const [firstGap] = gapLines(coverage);
  if (firstGap !== undefined && gapLines(withoutForeign(coverage, traits.foreign)).length === 0) {
    const code = traits.foreign.find(
      ({ start, end, choice }) => choice === firstGap || (start <= firstGap && firstGap <= end),
    );
    return `Its untested code is for another platform: ${code?.platform}`;
  }
  return traits.trivial.includes(symbol)
    ? 'It is trivial: an accessor, a one-line description, a re-export or a stub'
    : undefined;
}
