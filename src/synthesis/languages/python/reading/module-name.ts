import fs from 'node:fs';
import path from 'node:path';
import { MAIN_GUARD } from '../../../../languages/python/marks.ts';
import { readTextIfPresent } from '../../../../system/files.ts';
import { toRepoPath } from '../../../../system/paths.ts';
import { CannotTest } from '../../../model/subject.ts';

const SETTINGS = ['pyproject.toml', 'pytest.ini', 'setup.cfg', 'tox.ini'];

/** All paths are absolute. */
export interface ImportPlaces {
  /** Where pytest starts. */
  folder: string;
  pythonPath: string[];
  testFile: string;
  /** The text of tests that use the file, which may reach it by means of their own. */
  tests: string;
}

/** The name under which a test imports a file, and the folders that must be on the path for it. */
export function moduleNameOf(file: string, places: ImportPlaces): { module: string; paths: string[] } {
  const paths = [
    packageRootOf(places.testFile),
    ...configuredPaths(places.folder),
    places.folder,
    ...places.pythonPath,
  ];
  const nameIn = (folder: string): string =>
    (toRepoPath(folder, file) ?? '').replace(/(\/__init__)?\.py$/, '').replaceAll('/', '.');
  const own = packageRootOf(file);
  const imported = [...places.tests.matchAll(/^(?:from|import) (\w+)/gm)].map(([, name]) => name);
  if (!paths.includes(own) && imported.includes(nameIn(own).split('.')[0])) paths.unshift(own);
  const module = paths
    .map(nameIn)
    .filter((name) => name.split('.').every((part) => /^[\p{L}_][\p{L}\d_]*$/u.test(part)))
    .sort((one, other) => one.length - other.length)
    .find((name) => name.length >= nameIn(own).length);
  if (!module || module === '__main__') throw new CannotTest('its file has no name that a test could import');
  if (module.endsWith('.__main__') && !MAIN_GUARD.test(readTextIfPresent(file) ?? ''))
    throw new CannotTest('to import its file would start the program');
  return { module, paths: [...new Set(paths)] };
}

/** The first folder above a file that is no package. */
function packageRootOf(file: string): string {
  const folder = path.dirname(file);
  return folder !== file && fs.existsSync(path.join(folder, '__init__.py')) ? packageRootOf(folder) : folder;
}

/** pytest's own `pythonpath` setting. */
function configuredPaths(folder: string): string[] {
  return SETTINGS.flatMap((name) => {
    const setting = /^pythonpath\s*=\s*(\[[^\]]*\]|.*(?:\n[ \t]+\S.*)*)/m.exec(
      readTextIfPresent(path.join(folder, name)) ?? '',
    );
    return (setting?.[1]?.match(/[^\s[\]"',]+/g) ?? []).map((entry) => path.resolve(folder, entry));
  });
}
