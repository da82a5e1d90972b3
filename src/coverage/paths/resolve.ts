import fs from 'node:fs';
import { memoize } from '../../system/collections.ts';
import type { ReportedName } from '../report.ts';
import { type Checkout, type Locator, prefixesOf, theOnly } from './checkout.ts';
import { goLocator } from './go-modules.ts';
import { jvmLocator } from './jvm-packages.ts';
import { otherMachineMatcher } from './other-machine.ts';
import { pythonLocator } from './python-installs.ts';
import { relativeMatcher } from './relative.ts';
import { type Spelling, spellingOf } from './spelling.ts';

/** Asked when a path, taken as a path, names nothing. */
const LOCATORS: [RegExp, (checkout: Checkout, prefixes: string[]) => Locator][] = [
  [/\.go$/, goLocator],
  [/\.(?:java|kt|scala|groovy)$/, jvmLocator],
  [/\.py$/, pythonLocator],
];

/** The tracked file that each name of one report means, if there is exactly one. `folder` holds the report. */
export function resolveNames(checkout: Checkout, folder: string, names: ReportedName[]): (string | undefined)[] {
  const prefixes = prefixesOf(folder);
  const readings = names.map((name) => readingsOf(checkout, prefixes, name));
  const match = pathMatcher(checkout, prefixes, readings.flat());
  const locatorBy = memoize((create: (typeof LOCATORS)[number][1]) => create(checkout, prefixes));
  const locate: Locator = (name) => {
    const create = LOCATORS.find(([extension]) => extension.test(name.path))?.[1];
    return create && locatorBy(create)(name);
  };
  return names.map((name, at) => {
    const spellings = readings[at] as Spelling[];
    const matched = spellings.map(match).filter((file) => file !== undefined);
    if (matched.length > 0) return theOnly(matched);
    const alone = spellingOf(name.path);
    // coverage.py names a file outside all its sources from where it ran. A bare name is too little to go by.
    const outsideRoots = name.roots?.length && alone.path.includes('/') ? match(alone) : undefined;
    return outsideRoots ?? theOnly([...spellings, alone].map(({ path }) => locate({ ...name, path })));
  });
}

/** The paths that a name may stand for: one for each of the report's roots. */
function readingsOf(checkout: Checkout, prefixes: string[], { path, roots = [] }: ReportedName): Spelling[] {
  // `\`, `!` and `?` may really be in a file's name.
  const literal = /[\\!?]/.test(path) && [checkout.placeOf(path), ...prefixes.map((prefix) => prefix + path)];
  const exact = literal && literal.find((file) => file !== undefined && checkout.find(file));
  if (exact) return [{ path: `${checkout.root}/${exact}`, isAbsolute: true, ignoreCase: false }];
  const alone = spellingOf(path);
  return alone.isAbsolute || roots.length === 0 ? [alone] : roots.map((root) => spellingOf(`${root || '.'}/${path}`));
}

function pathMatcher(
  checkout: Checkout,
  prefixes: string[],
  all: Spelling[],
): (spelling: Spelling) => string | undefined {
  const absolute = all.filter(({ isAbsolute }) => isAbsolute);
  const relative = all.filter(({ isAbsolute }) => !isAbsolute);
  const places = new Map(absolute.map(({ path }) => [path, checkout.placeOf(path)]));
  const elsewhere = absolute.filter(({ path }) => places.get(path) === undefined);
  const madeHere = elsewhere.length < absolute.length;
  const matchRelative = relativeMatcher(checkout, prefixes, relative);
  const matchElsewhere = otherMachineMatcher(checkout, prefixes, elsewhere);
  const throughLinks = (file: string): string | undefined => checkout.find(checkout.targetOf(file) ?? '');

  return (spelling) => {
    if (!spelling.isAbsolute) return matchRelative(spelling);
    const place = places.get(spelling.path);
    // Inside this checkout a path means what it says, and no shorter one.
    if (place !== undefined) return checkout.find(place, spelling.ignoreCase) ?? throughLinks(spelling.path);
    // So does one that names a neighbouring project's file, or leads here through a link.
    const isLiteral = checkout.targetOf(spelling.path) !== undefined || (madeHere && fs.existsSync(spelling.path));
    return isLiteral ? throughLinks(spelling.path) : matchElsewhere(spelling);
  };
}
