// Absolute paths from CI or a container. Each could be cut in several places; together they show where the root was.
import type { Checkout } from './checkout.ts';
import type { Spelling } from './spelling.ts';

const DEPENDENCY = new RegExp(
  [
    String.raw`/(?:node_modules|bower_components|\.yarn|(?:site|dist)-packages|lib/python[\d.]+|gems|_deps)/`,
    String.raw`/(?:\.?cargo/(?:registry|git)|\.?rustup|pkg/mod|\.m2|\.gradle|\.pub-cache|hostedtoolcache)/`,
    String.raw`^/(?:rustc|usr/(?:local/)?(?:include|lib|lib64|go)|nix/store|Library/Developer|Applications)/`,
    String.raw`^[a-z]:/Program Files`,
  ].join('|'),
  'i',
);

/** The guess that the folder `from` on the other machine is the folder `to` here. Both are prefixes. */
interface Mapping {
  from: string;
  to: string;
  /** How many of the report's paths it turns into tracked files. */
  support: number;
}

/**
 * Gives a function that matches any of `spellings`. Alone, a path takes its longest suffix that is a tracked file. Where
 * other paths show the root, it is cut there, so that a file which has gone is not taken for one with a shorter path.
 */
export function otherMachineMatcher(
  checkout: Checkout,
  prefixes: string[],
  spellings: Spelling[],
): (spelling: Spelling) => string | undefined {
  const mappings = new Map<string, Mapping[]>();
  for (const spelling of spellings) {
    for (const from of cutsOf(spelling)) {
      for (const to of prefixes) if (apply(checkout, spelling, from, to)) support(mappings, from, to);
    }
  }
  return (spelling) => {
    // The sort is stable: on a tie, the longest suffix and then the folder nearest to the report.
    const [best] = cutsOf(spelling)
      .flatMap((from) => mappings.get(from)?.toSorted((a, b) => b.to.length - a.to.length) ?? [])
      .sort((a, b) => b.support - a.support);
    return best && apply(checkout, spelling, best.from, best.to);
  };
}

/** The folders of the path, outermost first, up to the first that holds dependencies. */
function cutsOf({ path }: Spelling): string[] {
  const dependency = DEPENDENCY.exec(path);
  const end = dependency ? dependency.index + 1 : path.length;
  const cuts: string[] = [];
  for (let at = path.indexOf('/'); at !== -1 && at < end; at = path.indexOf('/', at + 1))
    cuts.push(path.slice(0, at + 1));
  return cuts;
}

function apply(checkout: Checkout, { path, ignoreCase }: Spelling, from: string, to: string): string | undefined {
  return checkout.find(to + path.slice(from.length), ignoreCase);
}

function support(mappings: Map<string, Mapping[]>, from: string, to: string): void {
  const known = mappings.get(from) ?? [];
  const mapping = known.find((other) => other.to === to);
  if (mapping) mapping.support++;
  else mappings.set(from, [...known, { from, to, support: 1 }]);
}
