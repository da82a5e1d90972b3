import { type Checkout, type Locator, nearestOf, theOnly } from './checkout.ts';

/** Go names a file by its import path: its module's path, as in go.mod, and then its place in the module. */
export function goLocator(checkout: Checkout, prefixes: string[]): Locator {
  const modules = checkout.named('go.mod').map((file) => ({
    folder: file.slice(0, -'go.mod'.length),
    name: `${/^\s*module[\s(]+["`]?([^\s"`]+)/m.exec(checkout.textOf(file))?.[1]}/`,
  }));
  return ({ path }) => {
    const around = modules.filter(({ name }) => path.startsWith(name));
    // A nested module, or a /v2, takes its files out of the module around it.
    const longest = Math.max(...around.map(({ name }) => name.length));
    const files = around
      .filter(({ name }) => name.length === longest)
      .flatMap(({ folder }) => checkout.find(folder + path.slice(longest)) ?? []);
    return theOnly(nearestOf(files, prefixes));
  };
}
