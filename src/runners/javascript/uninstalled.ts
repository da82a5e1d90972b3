// A package of a larger repository finds its runner in a folder above, so only a failed import shows what it lacks.
import type { SuitePlace } from '../runner.ts';
import { installCommand, installedPackage, manifestIn } from './manifest.ts';
import { isMapped } from './plug-and-play.ts';

/** What to do, where `cause` names a package that the manifest lists and that is not installed. */
export function installAdvice(place: SuitePlace, cause: string): string | undefined {
  const { tree, suite, cwd } = place;
  const { dependencies, devDependencies } = manifestIn(cwd);
  const quoted = [...cause.matchAll(/(?<=['"])(@[\w.-]+\/)?[\w.-]+(?=['"/])/g)].map(([name]) => name);
  const missing = Object.keys({ ...dependencies, ...devDependencies }).find(
    (name) => quoted.includes(name) && !installedPackage(cwd, name) && !isMapped(place, name),
  );
  const where = suite.folder === '' ? '' : ` in ${suite.folder}`;
  return missing && `${missing} is not installed. Run \`${installCommand({ root: tree.root, path: cwd })}\`${where}.`;
}
