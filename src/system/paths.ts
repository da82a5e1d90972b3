import fs from 'node:fs';
import path from 'node:path';

/** `file` as heal names it everywhere: relative to `root`, with `/`. Undefined when it lies outside. */
export function toRepoPath(root: string, file: string): string | undefined {
  const relative = path.relative(root, path.resolve(root, file));
  const outside = relative === '..' || relative.startsWith(`..${path.sep}`) || path.isAbsolute(relative);
  return outside ? undefined : relative.split(path.sep).join('/');
}

/** Whether `file` lies outside `root` once links are followed. It need not exist. */
export function leadsOut(root: string, file: string): boolean {
  if (!fs.existsSync(file)) return leadsOut(root, path.dirname(file));
  return toRepoPath(fs.realpathSync(root), fs.realpathSync(file)) === undefined;
}

/** Whether the repository path is `folder` or lies below it. The root is the empty folder. */
export function isWithin(folder: string, repoPath: string): boolean {
  return folder === '' || repoPath === folder || (repoPath.startsWith(folder) && repoPath[folder.length] === '/');
}

/** By code unit, so that the order is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

let packageRoot: string | undefined;

/** A path inside heal's own package, such as `hooks/post-commit` or `dist/heal.cjs`. */
export function packagePath(...segments: string[]): string {
  // The tests import this file from src/system/; the bundle runs it from dist/.
  packageRoot ??= path.join(import.meta.dirname, path.basename(import.meta.dirname) === 'dist' ? '..' : '../..');
  return path.join(packageRoot, ...segments);
}

export function packageVersion(): string {
  return (JSON.parse(fs.readFileSync(packagePath('package.json'), 'utf8')) as { version: string }).version;
}
