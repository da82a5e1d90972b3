import path from 'node:path';
import { type Checkout, type Locator, theOnly } from './checkout.ts';

const MANIFESTS = ['pyproject.toml', 'setup.cfg', 'setup.py'];

/**
 * tox and nox test a copy of the package in site-packages. A file there is ours if one of our projects has it at the
 * same import path, and either that project bears the package's name or the two files have the same text.
 */
export function pythonLocator(checkout: Checkout): Locator {
  const projects = MANIFESTS.flatMap((manifest) =>
    checkout.named(manifest).map((file) => ({
      folder: file.slice(0, -manifest.length),
      name: importName(/(?:^|[(,])\s*name\s*=\s*["']?([\w.-]+)/m.exec(checkout.textOf(file))?.[1] ?? ''),
    })),
  );
  return ({ path: installed }) => {
    const [, importPath] = /^.*(?:^|\/)(?:site|dist)-packages\/(.+)$/s.exec(installed) ?? [];
    if (importPath === undefined) return undefined;
    const isCopyOf = (file: string): boolean =>
      checkout.textOf(file) !== '' && checkout.textOf(file) === checkout.textOf(installed);
    const topLevel = importName(path.posix.basename(importPath.split('/', 1).join(''), '.py'));
    return theOnly(
      projects.flatMap(({ folder, name }) =>
        ['', 'src/', 'lib/']
          .flatMap((layout) => checkout.find(folder + layout + importPath) ?? [])
          .filter((file) => name === topLevel || isCopyOf(file)),
      ),
    );
  };
}

function importName(name: string): string {
  return name.toLowerCase().replace(/[-.]/g, '_');
}
