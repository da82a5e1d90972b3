import path from 'node:path';
import { type Checkout, type Locator, nearestOf, theOnly } from './checkout.ts';

const TEST_SOURCES = /(?:^|\/)src\/(?:test\w*|\w+Test|it)\//;

/** On the JVM a report names a file by its package, and says nothing of the folder that holds the packages. */
export function jvmLocator(checkout: Checkout, prefixes: string[]): Locator {
  return ({ path: reported, module }) => {
    const { dir, base } = path.posix.parse(reported);
    // Kotlin and Scala need not keep a file in its package's folder, and every path ends with the unnamed package.
    const isInPackage = (file: string): boolean =>
      (dir !== '' && `/${file}`.endsWith(`/${reported}`)) || packageOf(checkout.textOf(file)) === dir;
    let files = nearestOf(checkout.named(base).filter(isInPackage), prefixes);
    files = preferring(files, (file) => !TEST_SOURCES.test(file));
    files = preferring(files, (file) => `/${file}`.includes(`/${module}/`));
    return theOnly(files);
  };
}

/** As a folder. Scala may spread it over several clauses. */
function packageOf(source: string): string {
  const clauses = [...source.matchAll(/^package\s+(?!object\b)([\w.`]+)/gm)];
  return clauses.map(([, name = '']) => name.replaceAll('`', '').replaceAll('.', '/')).join('/');
}

function preferring(files: string[], isBetter: (file: string) => boolean): string[] {
  return files.some(isBetter) ? files.filter(isBetter) : files;
}
